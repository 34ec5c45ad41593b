import type { EventOf, ProjectEvent, Session } from '../../api/types';

/** The writes that the conversation mentions, and where each can be read. */
export const savedOn = {
  'artifact.business_rule': 'brief',
  'artifact.product_brief': 'brief',
  'artifact.story': 'backlog',
  'artifact.prototipo_navegavel': 'prototype',
  'artifact.module_map': 'architecture',
  'artifact.c4_diagram': 'architecture',
  'artifact.project_image': 'architecture',
  'artifact.decision_record': 'decisions',
  'execution.plan_proposed': 'plan',
} as const;

export type Saved = EventOf<keyof typeof savedOn>;
export type Interruption = EventOf<'agent.error' | 'turn.ended'>;

const told = new Set<ProjectEvent['type']>([
  'chat.message',
  'agent.response',
  'agent.error',
  'necessity.validated',
  'handoff.accepted',
  'handoff.declined',
  'page.queued',
  'artifact.page_published',
  'proposed_action.approved',
  'proposed_action.denied',
  'proposed_action.executed',
  'codebase.delivered',
  'change.ended',
  'session.closed',
]);

export interface Entry {
  event: ProjectEvent;
  /** On a run of writes by one agent: how many there were of each kind. */
  saved?: Map<Saved['type'], number>;
  /** The same agent made the entry before, so it needs no heading. */
  continues: boolean;
  /** The questions that a message answers. */
  asked?: EventOf<'questions.asked'>;
}

const isSaved = (event: ProjectEvent): event is Saved => event.type in savedOn;

function isTold({ type, payload }: ProjectEvent): boolean {
  if (type === 'turn.ended') return payload.outcome === 'cancelled';
  if (type === 'turn.started') return payload.cause === 'update' && payload.update !== undefined;
  return type === 'change.assigned' ? !payload.isActive : told.has(type);
}

/** The agent under whose name an event is shown. */
export function speakerOf(event: ProjectEvent): string | undefined {
  if (event.type === 'agent.response') return event.payload.agent;
  return isSaved(event) && event.actor.kind === 'agent' ? event.actor.id : undefined;
}

/** A session's history as it is read, one entry for each thing worth a line. */
export function entriesOf(events: readonly ProjectEvent[], sessionId: string): Entry[] {
  const entries: Entry[] = [];
  const forms = new Map<string | undefined, EventOf<'questions.asked'>>();
  const inquiries = new Map<string, ProjectEvent>();
  for (const event of events) {
    if (event.sessionId !== sessionId) continue;
    if (event.type === 'questions.asked') forms.set(event.payload.formId, event);
    // An inquiry may wait in the queue, and is shown where its turn starts: just above its answer.
    if (event.type === 'inquiry.opened') inquiries.set(event.id, event);
    if (event.type === 'turn.started') {
      for (const inquiry of event.payload.promptIds.flatMap((id) => inquiries.get(id) ?? []))
        entries.push({ event: inquiry, continues: false });
    }
    if (!isTold(event) && !isSaved(event)) continue;

    const last = entries.at(-1);
    const speaker = speakerOf(event);
    if (isSaved(event) && last?.saved && speakerOf(last.event) === speaker) {
      last.saved.set(event.type, (last.saved.get(event.type) ?? 0) + 1);
      continue;
    }
    const saved = isSaved(event) ? new Map([[event.type, 1]]) : undefined;
    const continues = speaker !== undefined && last !== undefined && speakerOf(last.event) === speaker;
    const asked = event.type === 'chat.message' ? forms.get(event.payload.formId) : undefined;
    entries.push({ event, saved, continues, asked });
  }
  return entries;
}

/** The failure or stop that each agent can be retried from. These are shown last, where they will be seen. */
export const retryable = (entries: Entry[], { agents }: Session): Interruption[] =>
  agents.flatMap(({ id, canRetry }) => {
    if (!canRetry) return [];
    const isIts = (event: ProjectEvent): event is Interruption =>
      (event.type === 'agent.error' || event.type === 'turn.ended') && event.payload.agent === id;
    return entries.map(({ event }) => event).findLast(isIts) ?? [];
  });
