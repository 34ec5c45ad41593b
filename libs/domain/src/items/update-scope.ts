import type { Content, ItemType } from '../events/artifacts.js';
import { changedSincePlan } from '../rules/actions.js';
import type { Feature, Item, Project } from '../state/project.js';
import { changedSources, differsInSubstance } from './change.js';

/** What an agent may reword in an update that is for the assigned keys. */
export class UpdateScope {
  private planChanges?: Set<string | undefined>;

  constructor(
    private readonly project: Project,
    private readonly feature: Feature,
    private readonly assigned: ReadonlySet<string>,
  ) {}

  /** Taking on something uncovered may reword an item. So may a screen's links, when another screen comes or goes. */
  excludes(before: Item, after: Content<ItemType>): boolean {
    const { assigned } = this;
    if (assigned.has(before.key) || before.type === 'screen' || before.type === 'epic') return false;
    const takesOn = after.links.some(({ key }) => assigned.has(key));
    return (
      !takesOn &&
      differsInSubstance(before.type, before, after) &&
      changedSources(this.project, before).length === 0 &&
      !(before.type === 'task' && this.isReachedThroughThePlan(before))
    );
  }

  /** A task has no link of its own to the decisions, the image, or its stories' rules and screens. */
  private isReachedThroughThePlan({ stories }: Item<'task'>): boolean {
    const { project, feature } = this;
    // A decision or the image can bear on any task, so those go by their type.
    const changed = (this.planChanges ??= new Set(
      changedSincePlan(project, feature).flatMap((key) => [key, project.items[key]?.type]),
    ));
    const under = stories.flatMap((key) => project.items[key]?.links ?? []).map(({ key }) => key);
    return ['decision', 'image', ...under].some((source) => changed.has(source));
  }
}
