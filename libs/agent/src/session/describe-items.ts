import { changedSources, isFinished, type Item, listed, type Project } from '#domain';
import { describeTokens, screenText } from '#render';

/** What a model calls an item: modules go by name and screens by id. */
export function nameOf(item: Item): string {
  if (item.type === 'module') return item.name;
  return item.type === 'screen' ? item.id : item.key;
}

/** One line of JSON, without the bookkeeping, and without parts that are items of their own. */
export function describeItem(project: Project, item: Item, readsMarkup = false): string {
  const { type, eventId, seq, featureIds, substances, links, retired, ...content } = item;
  const stale = changedSources(project, item);
  return JSON.stringify({
    type,
    ...content,
    ...shortened(item, readsMarkup),
    retired: retired || undefined,
    finished: isFinished(project, item.key) || undefined,
    staleBecauseOf: stale.length > 0 ? stale : undefined,
  });
}

function shortened(item: Item, readsMarkup: boolean): object {
  switch (item.type) {
    case 'rule':
      return { messageId: undefined, document: item.document?.name };
    case 'screen':
      return { key: undefined, ...(readsMarkup ? {} : { html: undefined, text: screenText(item.html) }) };
    case 'module':
      return { key: undefined };
    case 'prototype':
      return {
        prototipo: { telas: item.prototipo.telas.map(nameOfPart), anotacoes: item.prototipo.anotacoes },
      };
    case 'map':
      return { modules: item.modules.map(({ name }) => name) };
    case 'tokens':
      return {
        light: undefined,
        dark: undefined,
        skipped: undefined,
        ...(!item.retired && describeTokens(item)),
      };
    case 'plan':
      return { tasks: undefined };
    case 'backlog':
      return { epics: undefined, stories: undefined };
    default:
      return {};
  }
}

const nameOfPart = ({ id }: { id: string }) => id;

/** Describes items in order until the room is used up. The first is always taken. */
export function describeWithin(project: Project, items: Item[], characters: number, readsMarkup?: boolean) {
  const lines: string[] = [];
  let used = 0;
  for (const item of items) {
    const line = describeItem(project, item, readsMarkup);
    used += line.length;
    if (used > characters && lines.length > 0) break;
    lines.push(line);
  }
  return { text: lines.join('\n'), shown: items.slice(0, lines.length), leftOut: items.slice(lines.length) };
}

export const versionsOf = (items: { key: string; version: number }[]): Record<string, number> =>
  Object.fromEntries(items.map(({ key, version }) => [key, version]));

/** Keys with their titles as far as they fit, and the rest by key alone. */
export function outline(items: Item[], characters: number): string {
  const lines = items.map((item) =>
    'title' in item ? `${item.key} ${JSON.stringify(item.title)}` : nameOf(item),
  );
  let used = 0;
  const fitting = lines.filter((line) => (used += line.length) <= characters);
  const rest = items.slice(fitting.length).map(({ key }) => key);
  return [...fitting, ...(rest.length > 0 ? [inRanges(rest)] : [])].join('\n');
}

/** "ST-1 to ST-550, ADR-2" */
export function inRanges(keys: string[]): string {
  const all = new Set(keys);
  const neighbour = (key: string, step: number) =>
    key.replace(/(?<=^[A-Z]+-)\d+$/, (number) => `${Number(number) + step}`);
  const follows = (key: string, step: number) =>
    neighbour(key, step) !== key && all.has(neighbour(key, step));
  const ranges = [...all]
    .filter((key) => !follows(key, -1))
    .map((first) => {
      let last = first;
      while (follows(last, 1)) last = neighbour(last, 1);
      return last === first ? first : `${first} to ${last}`;
    });
  return listed(ranges, 200);
}
