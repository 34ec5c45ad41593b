import { type Action, changedSincePlan } from '#domain';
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

/** An empty value has nothing to say, and is left out. */
export type TextFact = [label: string, value: string | undefined];

export function standingOfPlan({ project, plan }: Pack): {
  standing: keyof Words['planStatus'];
  reason?: string;
} {
  const action = Object.values(project.actions).findLast(({ artifactId }) => artifactId === plan?.eventId);
  return {
    standing: plan ? shownAs[action?.status ?? 'pending'] : 'none',
    reason: action?.status === 'denied' ? action.reason : undefined,
  };
}

export function planStatus(pack: Pack): TextFact[] {
  const { project, feature, words } = pack;
  const { standing, reason } = standingOfPlan(pack);
  const changed = changedSincePlan(project, feature).map((key) => nameOf(pack, key));
  return [
    [words.plan, words.planStatus[standing]],
    [words.reasonGiven, reason],
    [words.changedSincePlan, changed.join(', ')],
  ];
}

/** At-risk items are named here alone, so that a change leaves their own lines as they were. */
export function warnings(pack: Pack): TextFact[] {
  const { words, gaps } = pack;
  const names = (keys: string[]) => keys.map((key) => nameOf(pack, key)).join(', ');
  const kinds = Object.keys(gaps) as (keyof typeof gaps)[];
  return [
    [words.stale, names(pack.stale)],
    [words.atRisk, names(pack.atRisk)],
    ...kinds.map((kind): TextFact => [words.gaps[kind], [...gaps[kind]].join(', ')]),
  ];
}
