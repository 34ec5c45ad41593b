import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { Link } from '../events/artifacts.js';
import type { NewEvent } from '../events/catalogue.js';
import { updateOrder } from '../flow.js';
import { rulesOutsideBrief } from '../items/coverage.js';
import { featureOf, screenKey } from '../items/queries.js';
import { offerHandoff, supersedeOffers } from '../rules/handoffs.js';
import { offerScreen } from '../rules/pages.js';
import { openSession } from '../rules/projects.js';
import { openSessions, sessionWith } from '../rules/sessions.js';
import { type Change, openChange } from '../state/apply-change.js';
import { supposing } from '../state/evolve.js';
import type { Feature, Handoff, Item, Project } from '../state/project.js';
import { pendingOfferTo, stepStatus } from './steps.js';
import { type Trace, traceOf } from './trace.js';
import { ownItems, workOf } from './work.js';

/** Who can be given an update, and the sites whose pages can be offered again. */
export interface Team {
  roster: string[];
  sites: string[];
}

/** The worked example's site takes only its own briefs. */
export const teamOf = ({
  roster,
  sites,
}: {
  roster: string[];
  sites: { id: string; scripted?: boolean }[];
}): Team => ({
  roster,
  sites: sites.flatMap(({ id, scripted }) => (scripted ? [] : id)),
});

/** What "Apply this change" would start with. Later agents may gain work from what earlier ones write. */
export function pendingWork(
  project: Project,
  feature: Feature,
  team: Team,
  trace = traceOf(project, feature),
) {
  const updates = updateOrder
    .filter((agent) => team.roster.includes(agent))
    .map((agent) => ({ agent, keys: workOf(project, feature, agent, trace) }))
    .filter(({ keys }) => keys.length > 0);
  return { updates, pages: pagesToOffer(project, feature, team, trace) };
}

/** A change that is waiting, or whose turn failed, starts again from the top and keeps its one difference. */
export function applyChange(project: Project, feature: Feature, team: Team, context: Context): Decision {
  const open = openChange(project, feature.id);
  if (open && stepStatus(project, open) === 'working') {
    return refuse(
      'change_in_progress',
      'A change is being applied to this feature. Wait for it, or stop the agent that is at work.',
    );
  }
  const trace = traceOf(project, feature);
  const { updates, pages } = pendingWork(project, feature, team, trace);
  if (!open && updates.length === 0 && pages.length === 0) {
    return refuse(
      'nothing_to_apply',
      'Nothing that the team has made for this feature is stale or uncovered.',
    );
  }

  const changeId = open?.id ?? context.newId();
  const session =
    openSessions(project, feature.id).length > 0 ? undefined : openSession(project, feature.id, context);
  const sources = sourcesOf(project, feature, trace);
  const events = [
    ...(session?.events ?? []),
    eventsAt(context, { featureId: feature.id, sessionId: null })('change.applied', { changeId, sources }),
  ];
  return {
    id: changeId,
    events: [...events, ...assignNext(supposing(project, events), feature, updateOrder, team, context)],
  };
}

/** Once an agent has finished its update, or was not let in, the next one with work gets its own. */
export function advanceChange(
  project: Project,
  featureId: string,
  team: Team,
  newId: () => string,
): NewEvent[] {
  const change = openChange(project, featureId);
  const step = change?.steps.at(-1);
  if (!change || !step || stepStatus(project, change) !== 'finished') return [];
  const later = updateOrder.slice(updateOrder.indexOf(step.agent) + 1);
  return assignNext(project, featureOf(project, change), later, team, {
    actor: { kind: 'system', id: 'change' },
    newId,
  });
}

function assignNext(
  project: Project,
  feature: Feature,
  candidates: string[],
  team: Team,
  context: Context,
): NewEvent[] {
  const change = openChange(project, feature.id);
  if (!change) return [];
  const { updates, pages } = pendingWork(project, feature, team);
  const agent = updates.find((update) => candidates.includes(update.agent))?.agent;
  const reached = agent === undefined ? updateOrder : updateOrder.slice(0, updateOrder.indexOf(agent) + 1);
  // A stage that has not begun comes by its card, and so does work that arose behind the change.
  const served = reached.filter(
    (other) =>
      other === agent ||
      (ownItems(project, feature, other).length > 0 && !updates.some((update) => update.agent === other)),
  );
  const settled = supersedeOffers(
    project,
    (offer) => isServedBy(project, change, offer) && served.includes(offer.toAgent),
    context,
  );

  const active = agent === undefined ? undefined : sessionWith(project, feature.id, agent);
  const session = active ?? openSessions(project, feature.id).at(-1);
  const event = eventsAt(context, { featureId: feature.id, sessionId: session?.sessionId ?? null });
  const outcome = hasPassedOver(change) ? 'partial' : 'done';
  if (!session) return [event('change.ended', { changeId: change.id, outcome: agent ? 'stopped' : outcome })];
  if (agent === undefined) {
    const offers = pages.flatMap(
      ({ siteId: site, screen, path: page }) =>
        offerScreen(project, session, { site, screen, page }, team.sites, context).events,
    );
    return [...settled, ...offers, event('change.ended', { changeId: change.id, outcome })];
  }

  const offer = { toAgent: agent, fromAgent: null, artifactId: null, manual: true };
  const needsOffer = !active && !pendingOfferTo(project, feature.id, agent);
  return [
    ...settled,
    ...(needsOffer ? offerHandoff(project, session, offer, context).events : []),
    event('change.assigned', { changeId: change.id, agent, isActive: active !== undefined }),
  ];
}

/** Applying again gives an agent another step, so its last one counts. */
const hasPassedOver = ({ steps }: Change): boolean =>
  [...new Map(steps.map(({ agent, sessionId }) => [agent, sessionId])).values()].includes(undefined);

/** An update's own offer to a colleague who is at work: the change brings them what it holds, so it needs no card. */
const isServedBy = (project: Project, change: Change, offer: Handoff): boolean =>
  offer.featureId === change.featureId &&
  offer.seq > change.seq &&
  !offer.manual &&
  !offer.page &&
  sessionWith(project, change.featureId, offer.toAgent) !== undefined;

/** The artifacts that changed, each at the oldest version that something was made against. */
function sourcesOf(project: Project, feature: Feature, trace: Trace): Link[] {
  const oldest = new Map(rulesOutsideBrief(project, feature).map((key) => [key, 0]));
  for (const { key, version } of [...trace.stale.values()].flat()) {
    const type = project.items[key]?.type;
    if (type === 'rule' || type === 'story') oldest.set(key, Math.min(oldest.get(key) ?? version, version));
  }
  return [...oldest].map(([key, version]) => ({ key, version }));
}

/** Stale pages whose screen is still there, and is not on its way to the site already. */
function pagesToOffer(project: Project, feature: Feature, { sites }: Team, trace: Trace): Item<'page'>[] {
  const isOnItsWay = (page: Item<'page'>) =>
    Object.values(project.handoffs).some(
      (offer) =>
        offer.manual &&
        offer.featureId === feature.id &&
        offer.page?.siteId === page.siteId &&
        offer.page.screen === page.screen &&
        offer.status === 'offered',
    );
  return trace.items
    .filter((item) => item.type === 'page')
    .filter((page) => trace.stale.has(page.key) && sites.includes(page.siteId) && !isOnItsWay(page))
    .filter(({ screen }) => project.items[screenKey(feature, screen)]?.retired === false);
}
