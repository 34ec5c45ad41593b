import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { NewEvent } from '../events/catalogue.js';
import { changedSources } from '../items/change.js';

import { featureOf, itemOf, liveItems, releaseStories, soleItem } from '../items/queries.js';
import { storiesPutOff } from '../progress/status.js';
import { type Action, type Feature, find, type Item, type Project, type Session } from '../state/project.js';
import { listed } from '../text.js';

/** All that a plan is made against. */
export function inputsOfPlan(project: Project, feature: Feature): Item[] {
  const stories = releaseStories(project, feature);
  return [
    ...stories,
    ...stories.flatMap(({ rules }) => rules.flatMap((key) => project.items[key] ?? [])),
    ...(['module', 'decision', 'image', 'screen'] as const).flatMap((type): Item[] =>
      liveItems(project, feature, type),
    ),
  ];
}

/** The inputs that changed in substance since the feature's plan was made, those that it gained, and those put off. */
export function changedSincePlan(project: Project, feature: Feature): string[] {
  const plan = soleItem(project, feature, 'plan');
  if (!plan) return [];
  const known = new Set(plan.links.map(({ key }) => key));
  // A story that cites a further rule has only a new link, and what another feature adds is its own affair.
  const gained = inputsOfPlan(project, feature).filter(
    (item) => !known.has(item.key) && item.type !== 'rule' && item.featureIds.includes(feature.id),
  );
  const putOff = liveItems(project, feature, 'task').flatMap((task) => storiesPutOff(project, task));
  return [...new Set([...changedSources(project, plan), ...gained.map(({ key }) => key), ...putOff])].filter(
    (key) => !isOthersModule(project, feature, plan, key),
  );
}

/** Features share the map, but a module that another has written, and this one does no work in, is theirs. */
function isOthersModule(project: Project, feature: Feature, plan: Item<'plan'>, key: string): boolean {
  const module = itemOf(project, 'module', key);
  if (!module?.featureIds.some((id) => id !== feature.id)) return false;
  return (
    !plan.tasks.some((task) => task.module === module.name) &&
    !releaseStories(project, feature).some((story) => module.stories.includes(story.key))
  );
}

/** Approving again is also how a person retries a delivery that failed. */
export const approveAction = (project: Project, session: Session, actionId: string, context: Context) =>
  withAction(project, session, actionId, ['pending', 'failed'], (action) => {
    const feature = featureOf(project, action);
    const plan = soleItem(project, feature, 'plan');
    const changed =
      plan && plan.eventId !== action.artifactId ? [plan.key] : changedSincePlan(project, feature);
    if (changed.length > 0) {
      return refuse(
        'stale_plan',
        `${listed(changed)} changed after this plan was made. Ask ${action.agent} to propose it again.`,
      );
    }
    return { events: [eventsAt(context, session)('proposed_action.approved', { actionId })] };
  });

export const denyAction = (
  project: Project,
  session: Session,
  actionId: string,
  reason: string,
  context: Context,
) =>
  withAction(project, session, actionId, ['pending'], () => ({
    events: [eventsAt(context, session)('proposed_action.denied', { actionId, reason })],
  }));

export const supersedeActions = (
  project: Project,
  matches: (action: Action) => boolean,
  context: Context,
): NewEvent[] =>
  Object.values(project.actions)
    .filter((action) => action.status === 'pending' && matches(action))
    .map((action) => eventsAt(context, action)('proposed_action.superseded', { actionId: action.id }));

function withAction(
  project: Project,
  session: Session,
  id: string,
  decidable: Action['status'][],
  decide: (action: Action) => Decision,
): Decision {
  const action = find(project.actions, id);
  if (action?.sessionId !== session.sessionId) {
    return refuse('action_not_found', 'This session has no such proposed action. Check its id.');
  }
  if (!decidable.includes(action.status)) {
    return refuse(
      'not_pending',
      `This plan is no longer pending: it is ${action.status}. Reload to see the current one.`,
    );
  }
  return decide(action);
}
