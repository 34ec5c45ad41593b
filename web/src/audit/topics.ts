import type { ProjectEvent } from '../api/types';

export const topics = ['all', 'decisions', 'artifacts', 'building', 'conversation', 'failures'] as const;
type Topic = Exclude<(typeof topics)[number], 'all'>;

/** Null for the agents' own bookkeeping. A new type of event does not compile until it has a line here. */
const topicOfType: Record<ProjectEvent['type'], Topic | null> = {
  'project.created': 'decisions',
  'project.updated': 'decisions',
  'feature.created': 'decisions',
  'readiness.confirmed': 'decisions',
  'necessity.validated': 'decisions',
  'handoff.offered': 'decisions',
  'handoff.accepted': 'decisions',
  'handoff.declined': 'decisions',
  'handoff.superseded': 'decisions',
  'agent.activated': 'decisions',
  'page.queued': 'decisions',
  'proposed_action.created': 'decisions',
  'proposed_action.approved': 'decisions',
  'proposed_action.denied': 'decisions',
  'proposed_action.superseded': 'decisions',
  'codebase.chosen': 'decisions',
  'change.applied': 'decisions',
  'change.assigned': 'decisions',
  'change.ended': 'decisions',

  'artifact.business_rule': 'artifacts',
  'artifact.product_brief': 'artifacts',
  'artifact.epic': 'artifacts',
  'artifact.story': 'artifacts',
  'artifact.backlog': 'artifacts',
  'artifact.prototipo_navegavel': 'artifacts',
  'artifact.module_map': 'artifacts',
  'artifact.c4_diagram': 'artifacts',
  'artifact.project_image': 'artifacts',
  'artifact.decision_record': 'artifacts',
  'artifact.page_published': 'artifacts',
  'artifact.design_tokens': 'artifacts',
  'execution.plan_proposed': 'artifacts',
  'proposed_action.executed': 'artifacts',
  'repository.provisioned': 'artifacts',

  'codebase.pinned': 'building',
  'codebase.delivered': 'building',
  'task.claimed': 'building',
  'task.released': 'building',
  'task.done': 'building',
  'inquiry.opened': 'building',
  'inquiry.answered': 'building',

  'session.opened': 'conversation',
  'session.closed': 'conversation',
  'chat.message': 'conversation',
  'agent.response': 'conversation',
  'questions.asked': 'conversation',
  'turn.started': 'conversation',
  'turn.ended': 'conversation',
  'context.compacted': 'conversation',

  'agent.error': 'failures',
  'proposed_action.failed': 'failures',

  'model.called': null,
  'transcript.appended': null,
  'draft.saved': null,
  'task.claim_renewed': null,
};

export function topicOf(event: ProjectEvent): Topic | null {
  // Of a turn's start and end, only a retry and a stop are someone's doing.
  if (event.type === 'turn.started' && event.payload.cause !== 'retry') return null;
  if (event.type === 'turn.ended' && event.payload.outcome !== 'cancelled') return null;
  return topicOfType[event.type];
}
