import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import { type Content, itemSchemas } from '../events/artifacts.js';
import { differsInSubstance } from '../items/change.js';
import { type Fields, Merge } from '../items/merge.js';
import { featureOf, itemOf } from '../items/queries.js';
import { storySources } from '../items/stories.js';
import type { Feature, Item, Project } from '../state/project.js';

type Editable = 'rule' | 'story';

interface Edit<T extends Editable> {
  /** The version that the person was looking at. */
  baseVersion: number;
  retired?: boolean;
  /** An earlier version, whose content comes back as a new one. Other fields apply on top of it. */
  restored?: Content<T>;
}

export type RuleEdit = Edit<'rule'> &
  Partial<Pick<Fields<'rule'>, 'title' | 'description' | 'kind'>> & { confirm?: boolean };
export type StoryEdit = Edit<'story'> & Partial<Fields<'story'>> & { reconfirm?: boolean };

export const editRule = (project: Project, key: string, edit: RuleEdit, context: Context): Decision =>
  onCurrentVersion(project, 'rule', key, edit, (before, feature) => {
    const { baseVersion, retired, restored, confirm, ...given } = edit;
    const start = restored ?? before;
    // Words that backed one description say nothing of another.
    const isRewritten = (given.description ?? start.description) !== start.description;
    const isOwnWord = isRewritten || (confirm === true && start.source === 'assumed');
    const { source, quote, messageId, document, title, description, kind } = start;
    const origin = isOwnWord ? { source: 'confirmed' as const } : { source, quote, messageId, document };

    const merge = new Merge(project, feature, (other) => project.items[other]?.version);
    merge.counted('rule', key, {
      fields: {
        title: given.title ?? title,
        description: given.description ?? description,
        kind: given.kind ?? kind,
        ...origin,
      },
      cleared: ['quote', 'messageId', 'document'],
      retired: retired ?? start.retired,
    });
    merge.checkLimit('rule');
    const event = eventsAt(context, { featureId: feature.id, sessionId: null });
    return decided(
      merge,
      merge.changed('rule').map((rule) => event('artifact.business_rule', rule)),
    );
  });

export const editStory = (project: Project, key: string, edit: StoryEdit, context: Context): Decision =>
  onCurrentVersion(project, 'story', key, edit, (before, feature) => {
    const { baseVersion, retired, restored, reconfirm, ...given } = edit;
    // What comes back was written against the sources of its own time, and is stale if they have moved on.
    const madeAgainst = new Map(reconfirm ? [] : restored?.links.map((link) => [link.key, link.version]));
    const merge = new Merge(
      project,
      feature,
      (other) => madeAgainst.get(other) ?? project.items[other]?.version,
    );
    const { key: _, version, links, ...start } = itemSchemas.story.parse(restored ?? before);
    const story = merge.counted('story', key, {
      fields: {
        ...start,
        ...Object.fromEntries(Object.entries(given as object).filter(([, value]) => value !== undefined)),
      },
      // A withdrawn source stands in the way only of an edit that would vouch for the story's links.
      sources: (merged, label) =>
        leavesLinksAlone(before, merged) && !reconfirm
          ? before.links.map((link) => link.key)
          : storySources(merged, label, { project, feature, merge }),
      retired: retired ?? start.retired,
      reconfirm,
    });
    merge.checkLimit('story');

    // An epic lives as long as it has a story.
    const withStories = new Set(merge.live('story').map(({ epic }) => epic));
    for (const epic of new Set([before.epic, story?.epic ?? before.epic])) {
      merge.counted('epic', epic, { fields: {}, retired: !withStories.has(epic) });
    }
    const event = eventsAt(context, { featureId: feature.id, sessionId: null });
    return decided(merge, [
      ...merge.changed('epic').map((epic) => event('artifact.epic', epic)),
      ...merge.changed('story').map((saved) => event('artifact.story', saved)),
    ]);
  });

const leavesLinksAlone = (before: Item<'story'>, after: Content<'story'>): boolean =>
  !differsInSubstance('story', before, after) &&
  JSON.stringify([before.rules, before.screens]) === JSON.stringify([after.rules, after.screens]);

const decided = ({ problems }: Merge, events: Decision['events']): Decision =>
  problems.length > 0 ? refuse('invalid_edit', problems.join(' ')) : { id: events.at(-1)?.id, events };

function onCurrentVersion<T extends Editable>(
  project: Project,
  type: T,
  key: string,
  { baseVersion }: { baseVersion: number },
  decide: (before: Item<T>, feature: Feature) => Decision,
): Decision {
  const before = itemOf(project, type, key);
  if (!before) return refuse('artifact_not_found', `This project has no ${type} with that key. Check it.`);
  if (before.version !== baseVersion) {
    return refuse(
      'stale_version',
      `${key} is now at version ${before.version}. Read that one, and make your edit on it.`,
    );
  }
  return decide(before, featureOf(project, { featureId: before.featureIds[0] ?? '' }));
}
