import type { Link } from '../events/artifacts.js';
import type { ProjectEvent } from '../events/catalogue.js';
import { roleOf } from '../flow.js';
import { featureOf, soleItem } from '../items/queries.js';
import { beginUpdate, openChange } from './apply-change.js';
import { emptyLane } from './apply-conversation.js';
import type { Action, Handoff, Project, Session } from './project.js';

/** Follows what people decide, and what they are asked to decide: clicks, handoffs and plans. */
export function applyToDecisions(project: Project, session: Session, event: ProjectEvent): void {
  const { sessionId, featureId } = session;
  const updateHandoff = (id: string, change: Partial<Handoff>) =>
    Object.assign(project.handoffs[id] ?? {}, change);
  const updateAction = (id: string, change: Partial<Action>) =>
    Object.assign(project.actions[id] ?? {}, change);

  switch (event.type) {
    case 'readiness.confirmed': {
      // A click is validated in its own commit or never, so earlier refused ones need no room.
      session.clicks = session.clicks.filter((click) => click.validated);
      const marked = event.payload.necessidadeValidada && event.payload.aceiteImplicitoDoPo;
      session.clicks.push({
        eventId: event.id,
        seq: event.seq,
        actor: event.actor,
        marked,
        validated: false,
      });
      break;
    }
    case 'necessity.validated': {
      const click = session.clicks.find(({ eventId }) => eventId === event.payload.readinessEventId);
      if (click) click.validated = true;
      break;
    }
    case 'artifact.product_brief':
      session.briefs.push({ eventId: event.id, seq: event.seq });
      break;

    case 'handoff.offered': {
      const { handoffId: id, ...offer } = event.payload;
      const fresh = { status: 'offered', implicit: false, failed: false } as const;
      const offered = versionOffered(project, session, offer.artifactId);
      project.handoffs[id] = { id, ...offer, offered, sessionId, featureId, seq: event.seq, ...fresh };
      break;
    }
    case 'handoff.accepted':
      updateHandoff(event.payload.handoffId, { status: 'accepted', implicit: !!event.payload.implicito });
      if (roleOf(event.payload.toAgent)) wakeRecipient(project, session, event);
      break;
    case 'page.queued':
      updateHandoff(event.payload.handoffId, { sentWith: event.payload.links });
      break;
    case 'handoff.declined':
      updateHandoff(event.payload.handoffId, { status: 'declined' });
      break;
    case 'handoff.superseded':
      updateHandoff(event.payload.handoffId, { status: 'superseded' });
      break;
    case 'agent.error':
      if (event.payload.handoffId) updateHandoff(event.payload.handoffId, { failed: true });
      break;

    case 'proposed_action.created': {
      const { actionId: id, agent, artifactId, destination } = event.payload;
      const planVersion = versionOffered(project, session, artifactId)?.version ?? 0;
      project.actions[id] = {
        id,
        sessionId,
        featureId,
        agent,
        artifactId,
        planVersion,
        destination,
        status: 'pending',
      };
      break;
    }
    case 'proposed_action.approved': {
      const approval = { eventId: event.id, seq: event.seq };
      updateAction(event.payload.actionId, { status: 'approved', approval, reason: undefined });
      break;
    }
    case 'proposed_action.denied': {
      const { actionId, reason } = event.payload;
      updateAction(actionId, { status: 'denied', reason });
      const agent = project.actions[actionId]?.agent;
      if (agent) session.lanes[agent]?.queue.push({ id: event.id, kind: 'denial', reason });
      break;
    }
    case 'proposed_action.superseded':
      updateAction(event.payload.actionId, { status: 'superseded' });
      break;
    case 'proposed_action.executed':
      updateAction(event.payload.actionId, { status: 'executed', commit: event.payload.commit });
      break;
    case 'proposed_action.failed':
      updateAction(event.payload.actionId, { status: 'failed', reason: event.payload.message });
      break;
    default:
  }
}

function versionOffered(project: Project, session: Session, artifactId: string | null): Link | undefined {
  const feature = featureOf(project, session);
  const item = (['brief', 'backlog', 'prototype', 'map', 'plan'] as const)
    .map((type) => soleItem(project, feature, type))
    .find((candidate) => candidate?.eventId === artifactId);
  return item && { key: item.key, version: item.version };
}

function wakeRecipient(project: Project, session: Session, event: ProjectEvent<'handoff.accepted'>): void {
  const { toAgent, handoffId, notes = [] } = event.payload;
  const handoff = project.handoffs[handoffId];
  const step = openChange(project, session.featureId)?.steps.at(-1);
  const update = step?.agent === toAgent && step.sessionId === undefined ? step : undefined;
  // An agent that is let in for an update has its work already, and must not start it again.
  const lane = session.lanes[toAgent] ?? {
    ...emptyLane(),
    queue: update ? [] : [{ id: handoffId, kind: 'kickoff' }],
  };
  lane.queue.push({
    id: event.id,
    kind: 'handoff',
    fromAgent: handoff?.fromAgent ?? null,
    summary: [handoff?.summary ?? '', ...notes].join('\n\n').trim() || undefined,
  });
  session.lanes[toAgent] = lane;
  if (update) beginUpdate(update, session);

  if (roleOf(toAgent)?.provisionsRepository && !project.repository.provisioned) {
    project.repository.requestedBy ??= event.id;
  }
}
