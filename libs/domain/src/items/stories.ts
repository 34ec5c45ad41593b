import type { Content } from '../events/artifacts.js';
import type { Feature, Project } from '../state/project.js';
import { listed } from '../text.js';
import type { Merge } from './merge.js';
import { itemOf, liveItems, screenKey } from './queries.js';

/** Checks a story, whoever wrote it, and names what it rests on. */
export function storySources(
  { rules, criteria, screens }: Content<'story'>,
  label: string,
  { project, feature, merge }: { project: Project; feature: Feature; merge: Merge },
): string[] {
  if (rules.length === 0) merge.problems.push(`${label} must cite at least one rule.`);
  if (criteria.length === 0) merge.problems.push(`${label} needs at least one criterion.`);

  const unknown = screens.filter(
    (id) => itemOf(project, 'screen', screenKey(feature, id))?.retired !== false,
  );
  if (unknown.length > 0) {
    const valid = listed(liveItems(project, feature, 'screen').map(({ id }) => id));
    merge.problems.push(
      `${label} cites ${listed(unknown)}: no such screen. The prototype's screens so far: ${valid}.`,
    );
  }
  return [...merge.cite('rule', rules, label), ...screens.map((id) => screenKey(feature, id))];
}
