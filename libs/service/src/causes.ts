import type { ProjectEvent, SiteEvent } from '#domain';
import type { Folded } from '#log';

/** The ids that a job may take from this event. */
export function causesIn(event: ProjectEvent | SiteEvent): string[] {
  switch (event.type) {
    case 'turn.started':
      return [event.payload.turnId];
    case 'handoff.offered':
    case 'handoff.accepted':
      return [event.id, event.payload.handoffId];
    case 'task.queued':
      return [event.id];
    default:
      return event.actor.kind === 'user' ? [event.id] : [];
  }
}

/** It comes from the log, so it is the same on every replica. Work that no request led to goes by its own id. */
export const correlationIdOf = (jobId: string, { origins }: Folded<unknown>): string =>
  origins?.findLast(({ causes }) => causes.some((id) => jobId.endsWith(id)))?.correlationId ?? jobId;
