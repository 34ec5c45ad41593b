import { type Context, type Decision, eventsAt, type Refusal } from '../decision.js';
import { featureOf, featureRules } from '../items/queries.js';
import { isBusy, type Seat, startTurn, turnInProgress } from './turns.js';

/** "I'm ready": the click is always recorded; the need is validated only if Criativo takes the turn. */
export function confirmReadiness(seat: Seat, context: Context): Decision {
  const event = eventsAt(context, seat.session);
  const click = event('readiness.confirmed', { necessidadeValidada: true, aceiteImplicitoDoPo: true });
  const refusal = whyNotReady(seat);
  if (refusal) return { events: [click], refusal };

  const readinessEventId = click.id;
  return {
    id: click.id,
    events: [
      click,
      ...startTurn(seat, [], context.newId, { cause: 'readiness', owesArtifact: true, readinessEventId }),
      event('necessity.validated', { productBriefId: null, via: 'readiness.confirmed', readinessEventId }),
    ],
  };
}

export function whyNotReady(seat: Seat): Refusal | undefined {
  const { project, session, lane } = seat;
  if (isBusy(lane)) return turnInProgress.refusal;
  if (isBriefCurrent(seat)) {
    return {
      code: 'already_ready',
      detail: 'Nothing has changed since the last brief. Tell Criativo what is different first.',
    };
  }
  if (featureRules(project, featureOf(project, session)).every((rule) => rule.kind === 'question')) {
    return {
      code: 'no_business_rule',
      detail: 'No rule is recorded yet. Talk the idea through with Criativo until there is at least one.',
    };
  }
  if (project.script && (project.script.length > 0 || isLastLineUnanswered(seat))) {
    return {
      code: 'scripted_example',
      detail: 'Take the worked example to the end of its conversation first.',
    };
  }
  return undefined;
}

function isBriefCurrent({ project, session, lane }: Seat): boolean {
  const brief = session.briefs.at(-1);
  if (!brief || lane.messageReadSeq > brief.seq) return false;
  return !Object.values(project.items).some(
    (item) => item.type === 'rule' && item.featureIds.includes(session.featureId) && item.seq > brief.seq,
  );
}

const isLastLineUnanswered = ({ lane: { lastTurn } }: Seat) =>
  lastTurn?.outcome !== 'done' && lastTurn?.readinessEventId === undefined;
