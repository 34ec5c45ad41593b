import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Feature, Project } from '../api/types';
import type { EventStore, ProjectLog } from '../events/event-store';

export interface ProjectScope {
  project: Project;
  /** That of the open session, else the one in `?feature=`, else the first. */
  feature: Feature;
  /** The address of one of the project's pages, for this feature: `pathTo('backlog', { item: 'ST-2' })`. */
  pathTo: (page: string, query?: Record<string, string>) => string;
  eventStore: EventStore;
}

export const ProjectContext = createContext<ProjectScope | undefined>(undefined);

export function useProjectScope(): ProjectScope {
  const scope = use(ProjectContext);
  if (!scope) throw new Error('This component belongs inside the project shell.');
  return scope;
}

/** Select a field as it is, and derive from it with `useMemo`: a selector must not build a new object. */
export const useProjectLog = <T>(select: (log: ProjectLog) => T): T =>
  useStore(useProjectScope().eventStore.store, select);

export const useEvents = () => useProjectLog((log) => log.events);

export const sessionPath = (projectId: string, sessionId: string) =>
  `/projects/${projectId}/sessions/${sessionId}`;
