import type { ItemType } from '../events/artifacts.js';
import { roleOf } from '../flow.js';
import { soleKey } from '../items/queries.js';
import { tasksToFollowUp } from '../progress/follow-ups.js';
import { storiesPutOff } from '../progress/status.js';
import { changedSincePlan } from '../rules/actions.js';
import type { Feature, Item, Project } from '../state/project.js';
import { traceOf } from './trace.js';

/** What an agent has made in this feature, withdrawn or not. */
export function ownItems(project: Project, feature: Feature, agent: string): Item[] {
  const owned = roleOf(agent)?.owns ?? [];
  return Object.values(project.items).filter(
    (item) => owned.includes(item.type) && item.featureIds.includes(feature.id),
  );
}

/** The keys that an agent's update in this feature is for: its stale items, and what it has yet to cover. */
export function workOf(
  project: Project,
  feature: Feature,
  agent: string,
  trace = traceOf(project, feature),
): string[] {
  const own = ownItems(project, feature, agent);
  // A stage that has not begun leaves no gaps: it will come by its handoff.
  const begun = new Set<ItemType>(own.map(({ type }) => type));
  const keys = [
    ...own.flatMap(({ key }) => (trace.stale.has(key) ? key : [])),
    ...[...trace.uncovered].flatMap(([key, lacking]) => (lacking.some((type) => begun.has(type)) ? key : [])),
  ];
  if (!begun.has('plan') || changedSincePlan(project, feature).length === 0) return keys;
  const putOff = own.flatMap((item) =>
    item.type === 'task' && storiesPutOff(project, item).length > 0 ? item.key : [],
  );
  const followUps = tasksToFollowUp(project, feature).keys();
  return [...new Set([...keys, ...putOff, ...followUps, soleKey('plan', feature)])];
}
