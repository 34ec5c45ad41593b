import { z } from 'zod';
import { find, isVisibleTo, itemSchemas, type ItemType, listed, moduleKey, screenKey } from '#domain';
import { describeWithin, nameOf } from '../session/describe-items.js';
import { names } from './fields.js';
import { defineTool } from './tool.js';

const pageCharacters = 60_000;

export const readItems = defineTool({
  name: 'read_items',
  description:
    'Reads current items that your turn did not open with. Give keys, or a kind to page through. You need not read again what you were shown.',
  readsOnly: true,
  input: {
    keys: names.optional().describe('Keys, module names or screen ids'),
    kind: z.enum(Object.keys(itemSchemas) as ItemType[]).optional(),
    after: z.string().optional().describe('Where the previous page stopped'),
  },
  run({ keys, kind, after }, { project, feature, merge }) {
    const byName = (name: string) =>
      [name, moduleKey(name), screenKey(feature, name)].flatMap((key) => find(project.items, key) ?? []);
    const unknown = keys?.filter((name) => byName(name).length === 0) ?? [];
    if (unknown.length > 0)
      merge.problems.push(`There is no ${listed(unknown)}. Pass a kind to see what exists.`);

    const candidates =
      keys?.flatMap(byName) ??
      Object.values(project.items).filter((item) => !item.retired && isVisibleTo(item, feature));
    const matching = candidates.filter((item) => kind === undefined || item.type === kind);
    const start = matching.findIndex((item) => item.key === after || nameOf(item) === after) + 1;
    if (after !== undefined && start === 0)
      merge.problems.push(`"${after}" is not in this list. Start without after.`);

    const { text, shown, leftOut } = describeWithin(project, matching.slice(start), pageCharacters);
    const rest =
      leftOut.length > 0
        ? `\n${leftOut.length} more: call again with after "${shown.at(-1)?.key ?? ''}".`
        : '';
    return { text: shown.length > 0 ? `<items>\n${text}\n</items>${rest}` : 'No items.', shown };
  },
});
