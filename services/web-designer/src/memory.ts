import { emptyTranscript, evolveTranscript, type Transcript } from '#agent';
import { evolveSite, noSite, type SiteEvent, type SiteState } from '#domain';
import type { Fold } from '#log';

/** A task whose transcript has gone starts a new one from its files, so only the recent ones are kept. */
const transcriptsKept = 20;

export interface DesignerState {
  site: SiteState;
  /** By task, the most recently used last. */
  transcripts: Record<string, Transcript>;
}

export const designerFold: Fold<DesignerState, SiteEvent> = {
  initial: { site: noSite, transcripts: {} },
  evolve: ({ site, transcripts }, events) => ({
    site: evolveSite(site, events),
    transcripts: events.reduce(remember, transcripts),
  }),
};

function remember(transcripts: DesignerState['transcripts'], event: SiteEvent): DesignerState['transcripts'] {
  const { taskId, type } = event;
  if (taskId === null) return transcripts;
  const { [taskId]: before = emptyTranscript, ...others } = transcripts;
  if (type === 'task.prepared' || type === 'task.published' || type === 'task.cancelled') return others;
  const after = evolveTranscript(before, event);
  return after === before
    ? transcripts
    : Object.fromEntries([...Object.entries(others).slice(1 - transcriptsKept), [taskId, after]]);
}
