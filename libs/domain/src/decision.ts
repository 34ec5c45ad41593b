import type { Actor, EventType, NewEvent, Payload } from './events/catalogue.js';

export type RefusalCode =
  | 'project_not_found'
  | 'feature_not_found'
  | 'session_not_found'
  | 'agent_not_found'
  | 'handoff_not_found'
  | 'action_not_found'
  | 'artifact_not_found'
  | 'form_not_found'
  | 'site_not_found'
  | 'task_not_found'
  | 'image_not_found'
  | 'finding_not_found'
  | 'collection_not_found'
  | 'change_not_found'
  | 'codebase_not_found'
  | 'question_not_found'
  | 'person_not_found'
  | 'token_not_found'
  | 'invitation_not_found'
  | 'invalid_edit'
  | 'message_too_long'
  | 'nothing_to_apply'
  | 'change_in_progress'
  | 'no_approved_plan'
  | 'claim_lost'
  | 'last_owner'
  | 'too_many_tokens'
  | 'forbidden'
  | 'incomplete_offer'
  | 'invalid_entry'
  | 'wrong_status'
  | 'stale_version'
  | 'site_busy'
  | 'session_closed'
  | 'agent_not_active'
  | 'agent_not_on_roster'
  | 'queue_full'
  | 'already_answered'
  | 'invalid_answers'
  | 'nothing_to_retry'
  | 'turn_in_progress'
  | 'already_ready'
  | 'no_business_rule'
  | 'not_offered'
  | 'not_pending'
  | 'stale_plan'
  | 'scripted_example'
  | 'invalid_link'
  | 'log_unavailable'
  | 'idempotency_key_reused';

export interface Refusal {
  code: RefusalCode;
  /** What went wrong and what to do about it. */
  detail: string;
}

/** What the caller of a command is told. */
export interface Outcome {
  id?: string;
  refusal?: Refusal;
}

/** A refusal may come with events: a readiness click is recorded even when it is refused. */
export interface Decision<E = NewEvent> extends Outcome {
  events: E[];
}

export const refuse = (code: RefusalCode, detail: string): Decision<never> => ({
  events: [],
  refusal: { code, detail },
});

/** Who decides, and where new ids come from. */
export interface Context {
  actor: Actor;
  newId: () => string;
}

interface Place {
  featureId: string | null;
  sessionId: string | null;
}

export type EventMaker = <T extends EventType>(type: T, payload: Payload<T>) => NewEvent<T>;

export const eventsAt =
  ({ actor, newId }: Context, { featureId, sessionId }: Place): EventMaker =>
  (type, payload) => ({ id: newId(), featureId, sessionId, type, actor, payload });

export const wholeProject: Place = { featureId: null, sessionId: null };
