import type { Actor, Payload, ProjectEvent } from '../events/catalogue.js';
import type { ArtifactEvent } from './apply-artifact.js';
import type { Project, Session } from './project.js';

/** The log keeps the older ones. */
const changesKept = 50;

export interface ChangeStep {
  /** Of the event that assigned it. */
  id: string;
  agent: string;
  /** Absent until a person has let the agent into a session. */
  sessionId?: string;
}

/** One press of "Apply this change", on its way through the agents. */
export interface Change {
  id: string;
  featureId: string;
  seq: number;
  by: Actor;
  createdAt: string;
  steps: ChangeStep[];
  outcome?: Payload<'change.ended'>['outcome'];
  /** By key, each artifact that it is about or has written: its version before (0 for none) and after. */
  versions: Record<string, { from: number; to: number }>;
}

/** Oldest first. */
export const changesOf = (project: Project, featureId: string): Change[] =>
  Object.values(project.changes).filter((change) => change.featureId === featureId);

export const openChange = (project: Project, featureId: string): Change | undefined =>
  changesOf(project, featureId).find(({ outcome }) => !outcome);

export function applyToChange(project: Project, event: ProjectEvent): void {
  const { id, featureId, sessionId, seq, actor: by, createdAt } = event;
  switch (event.type) {
    case 'change.applied': {
      if (!featureId) break;
      const { changeId, sources } = event.payload;
      const change = (project.changes[changeId] ??= {
        id: changeId,
        featureId,
        seq,
        by,
        createdAt,
        steps: [],
        versions: {},
      });
      for (const { key, version } of sources)
        noteVersions(change, key, version, project.items[key]?.version ?? version);
      const kept = Object.entries(project.changes).filter(
        ([, { outcome }], index, all) => !outcome || index >= all.length - changesKept,
      );
      project.changes = Object.fromEntries(kept);
      break;
    }
    case 'change.assigned': {
      const { changeId, agent, isActive } = event.payload;
      const step = { id, agent };
      project.changes[changeId]?.steps.push(step);
      const session = project.sessions[sessionId ?? ''];
      if (isActive && session) beginUpdate(step, session);
      break;
    }
    case 'change.ended':
      Object.assign(project.changes[event.payload.changeId] ?? {}, { outcome: event.payload.outcome });
      break;
    default:
  }
}

export function beginUpdate(step: ChangeStep, session: Session): void {
  step.sessionId = session.sessionId;
  session.lanes[step.agent]?.queue.push({ id: step.id, kind: 'update' });
}

/** What an update turn writes belongs to the difference that its change shows. */
export function noteUpdated(project: Project, { sessionId, actor, payload }: ArtifactEvent): void {
  const turn = actor.kind === 'agent' ? project.sessions[sessionId ?? '']?.lanes[actor.id]?.turn : undefined;
  const change = turn?.update && project.changes[turn.update.changeId];
  if (change) noteVersions(change, payload.key, payload.version - 1, payload.version);
}

function noteVersions({ versions }: Change, key: string, from: number, to: number): void {
  versions[key] = { from: Math.min(versions[key]?.from ?? from, from), to };
}
