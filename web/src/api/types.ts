import type { components } from '../../.generated/api';

export type { paths } from '../../.generated/api';
export type Schemas = components['schemas'];

export type Project = Schemas['Project'];
export type ProjectSummary = Schemas['ProjectSummary'];
export type Feature = Project['features'][number];
export type Session = Schemas['Session'];
export type Team = Schemas['Team'];
export type Artifacts = Schemas['Artifacts'];
export type Delta = Schemas['Delta'];
export type ProjectEvent = Schemas['Event'];
export type EventOf<T extends ProjectEvent['type']> = Extract<ProjectEvent, { type: T }>;
export type SessionAgent = Session['agents'][number];
