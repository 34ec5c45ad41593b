import { z } from 'zod';
import {
  type Feature,
  type Item,
  lacks,
  type Link,
  type Project,
  type Traced,
  tracedTypes,
  traceOf,
} from '#domain';
import { view } from '../http/openapi.js';

const keys = z.array(z.string());

const traceItem = view(
  'TraceItem',
  z.object({
    key: z.string(),
    type: z.enum(['message', 'document', ...tracedTypes]),
    title: z.string().describe('For a message, the words that a rule quotes from it'),
    version: z.int().optional(),
    featureIds: keys,
    retired: z.literal(true).optional().describe('It is listed only because something still rests on it'),
    lacks: z.array(z.enum(lacks)).optional().describe('What does not take it on'),
  }),
);
type TraceItem = z.infer<typeof traceItem>;

const staleItem = z.object({
  key: z.string(),
  because: z.string(),
  sources: z.array(
    z.object({ key: z.string(), madeAgainst: z.int(), version: z.int(), retired: z.boolean() }),
  ),
});

export const impactView = view(
  'Impact',
  z.object({
    stale: z.array(staleItem).describe('A source of each changed in substance, or was withdrawn'),
    atRisk: keys.describe('Each rests, further down, on a stale item'),
    uncovered: keys,
    items: z.array(traceItem),
  }),
);

export const traceView = view(
  'Trace',
  impactView.extend({
    links: z.array(
      z.object({
        from: z.string().describe('The source'),
        to: z.string(),
        version: z.int().optional().describe('Of the source, when the link was made'),
      }),
    ),
  }),
);

export function traceViewOf(project: Project, feature?: Feature): z.infer<typeof traceView> {
  const { items, stale, atRisk, uncovered } = traceOf(project, feature);
  const listed = new Set(items.map(({ key }) => key));
  const withdrawn = [...new Set([...stale.values()].flat().map(({ key }) => key))].flatMap((key) =>
    listed.has(key) ? [] : (project.items[key] ?? []),
  ) as Traced[];
  for (const { key } of withdrawn) listed.add(key);
  const origins = items.flatMap((item) => (item.type === 'rule' ? (originOf(item) ?? []) : []));

  return {
    stale: [...stale].map(([key, links]) => staleItemOf(project, key, links)),
    atRisk: [...atRisk],
    uncovered: [...uncovered.keys()],
    items: [
      ...new Map(origins.map(({ item }) => [item.key, item])).values(),
      ...[...items, ...withdrawn].map((item) => traceItemOf(item, uncovered.get(item.key))),
    ],
    links: [
      ...origins.map(({ item, rule }) => ({ from: item.key, to: rule })),
      ...items.flatMap(({ key: to, links }) =>
        links.flatMap(({ key: from, version }) => (listed.has(from) ? { from, to, version } : [])),
      ),
    ],
  };
}

/** What is marked after an edit and was not before, or is now marked for a further reason. */
export function impactOf(before: Project, after: Project): z.infer<typeof impactView> {
  const [was, is] = [traceOf(before), traceOf(after)];
  const edited = ({ key }: Link) => before.items[key]?.substances !== after.items[key]?.substances;
  const stale = [...is.stale].filter(([key, links]) => !was.stale.has(key) || links.some(edited));
  const atRisk = [...is.atRisk].filter((key) => !was.atRisk.has(key));
  const uncovered = [...is.uncovered].flatMap(([key, lacking]) =>
    lacking.length > (was.uncovered.get(key)?.length ?? 0) ? key : [],
  );
  const touched = new Set([...stale.map(([key]) => key), ...atRisk, ...uncovered]);
  return {
    stale: stale.map(([key, links]) => staleItemOf(after, key, links)),
    atRisk,
    uncovered,
    items: is.items.flatMap((item) =>
      touched.has(item.key) ? traceItemOf(item, is.uncovered.get(item.key)) : [],
    ),
  };
}

function staleItemOf(project: Project, key: string, links: Link[]): z.infer<typeof staleItem> {
  const sources = links.map(({ key: source, version: madeAgainst }) => {
    const { version = madeAgainst, retired = false } = project.items[source] ?? {};
    return { key: source, madeAgainst, version, retired };
  });
  const reasons = sources.map((source) =>
    source.retired
      ? `${source.key} was withdrawn`
      : `${source.key} changed after version ${source.madeAgainst}`,
  );
  return { key, because: reasons.join('; '), sources };
}

function traceItemOf(item: Traced, lacking: TraceItem['lacks']): TraceItem {
  const { key, type, version, featureIds, retired } = item;
  const title = 'title' in item ? item.title : 'name' in item ? item.name : item.path;
  return { key, type, title, version, featureIds, retired: retired || undefined, lacks: lacking };
}

/** One message can give several rules, each by other words, so each quote is a point of its own. */
function originOf({
  key: rule,
  quote = '',
  messageId,
  document,
  featureIds,
}: Item<'rule'>): { item: TraceItem; rule: string } | undefined {
  if (document)
    return {
      rule,
      item: {
        key: `document:${document.id}:${document.name}`,
        type: 'document',
        title: document.name,
        featureIds,
      },
    };
  return messageId === undefined
    ? undefined
    : { rule, item: { key: `message:${messageId}:${rule}`, type: 'message', title: quote, featureIds } };
}
