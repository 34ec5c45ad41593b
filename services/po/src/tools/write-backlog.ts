import { z } from 'zod';
import { defineTool, keyed, names, prose, savedAs, title, type ToolContext } from '#agent';
import { listed, rulesWithoutStory, screensWithoutStory, soleItem, storySources, supposing } from '#domain';

const story = z.strictObject({
  ...keyed('ST-3'),
  title: title.optional(),
  description: prose.optional(),
  priority: z.literal([1, 2, 3]).optional().describe('1 is the most important'),
  later: z.boolean().optional().describe('true leaves it out of this release'),
  rules: names.optional().describe('Keys of the rules that it serves, at least one'),
  criteria: z
    .array(z.strictObject({ given: prose, when: prose, then: prose }))
    .max(50)
    .optional(),
  screens: names.optional().describe("Ids of the prototype's screens that show it"),
});

const epic = z.strictObject({
  ...keyed('EP-1'),
  title: title.optional().describe('Needed for a new epic'),
  stories: z
    .array(story)
    .optional()
    .describe('A new story needs title, description, priority, rules and criteria'),
});

export const writeBacklog = defineTool({
  name: 'write_backlog',
  description:
    'Creates or revises epics and their stories. What you leave out stays; a story sent under another epic moves there. The result names the rules and screens that no story covers yet.',
  input: { epics: z.array(epic).min(1) },
  run({ epics }, tool) {
    const { project, feature, merge, event } = tool;
    for (const { key, retired, reconfirm, title, stories = [] } of epics) {
      const written = merge.counted('epic', key, { fields: { title }, retired, reconfirm });
      for (const { key: storyKey, retired, reconfirm, ...fields } of stories) {
        merge.counted('story', storyKey, {
          fields: { ...fields, epic: written?.key ?? '' },
          defaults: { later: false, screens: [] },
          sources: (merged, label) => storySources(merged, label, tool),
          retired,
          reconfirm,
        });
      }
    }
    merge.checkLimit('story');
    if (merge.problems.length === 0) checkEpics(tool);
    if (merge.problems.length > 0) return undefined;

    const [savedEpics, savedStories] = [merge.changed('epic'), merge.changed('story')];
    const events = [
      ...savedEpics.map((saved) => event('artifact.epic', saved)),
      ...savedStories.map((saved) => event('artifact.story', saved)),
    ];
    const after = supposing(project, events);
    const text = [
      savedAs([...savedEpics, ...savedStories]),
      `Rules with no story: ${listed(rulesWithoutStory(after, feature))}.`,
      soleItem(project, feature, 'prototype')
        ? `Screens with no story: ${listed(screensWithoutStory(after, feature))}.`
        : 'There is no prototype yet.',
    ];
    return { text: text.join('\n'), events };
  },
});

function checkEpics({ merge }: ToolContext): void {
  const withStories = new Set(merge.live('story').map((story) => story.epic));
  for (const { key, title } of merge.live('epic')) {
    if (!withStories.delete(key))
      merge.problems.push(`The epic "${title}" would be empty. Give it a story, or retire it.`);
  }
  for (const key of withStories)
    merge.problems.push(`${key} is retired but still has stories. Move or retire them too.`);
}
