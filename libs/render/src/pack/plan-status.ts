import { type Action, changedSincePlan } from '#domain';
import { type Fact, joined } from './markdown.js';
import { nameOf } from './marks.js';
import type { Pack } from './pack.js';
import type { Words } from './words/index.js';

/** Committing the pack must not change it, so everything from the approval on reads the same. */
const shownAs: Record<Action['status'], keyof Words['planStatus']> = {
  pending: 'pending',
  approved: 'approved',
  executed: 'approved',
  failed: 'approved',
  denied: 'denied',
  superseded: 'superseded',
};

export function planStatus(pack: Pack): Fact[] {
  const { project, feature, plan, words } = pack;
  const action = Object.values(project.actions).findLast(({ artifactId }) => artifactId === plan?.eventId);
  const changed = changedSincePlan(project, feature).map((key) => nameOf(pack, key));
  return [
    [words.plan, words.planStatus[plan ? shownAs[action?.status ?? 'pending'] : 'none']],
    [words.reasonGiven, action?.status === 'denied' ? action.reason : undefined],
    [words.changedSincePlan, joined(changed)],
  ];
}
