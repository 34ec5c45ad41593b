import { diffArrays, diffWordsWithSpace } from 'diff';
import { z } from 'zod';
import { view } from '../http/openapi.js';
import { type FieldName, fieldNames, outline, type Part, partKinds } from './outline.js';
import type { Artifact } from './versions.js';

const piece = z.object({ text: z.string(), change: z.enum(['same', 'added', 'removed']) });
type Piece = z.infer<typeof piece>;

export const partChange = view(
  'PartChange',
  z.object({
    kind: z.enum(partKinds),
    id: z.string(),
    name: z.string(),
    change: z.enum(['added', 'removed', 'changed']),
    fields: z.array(z.object({ field: z.enum(fieldNames), pieces: z.array(piece) })),
  }),
);
type PartChange = z.infer<typeof partChange>;

/** Past this many edits a text was rewritten: marking words would be slow, and no easier to read. */
const maxEditLength = 300;
const listFields: readonly FieldName[] = [
  'rules',
  'epics',
  'stories',
  'screens',
  'uncoveredRules',
  'dependsOn',
  'links',
];

/** The parts that differ, each with only its fields that differ. With no `before`, everything is new. */
export function difference(before: Artifact | undefined, after: Artifact): PartChange[] {
  const byIdentity = (parts: Part[]) => new Map(parts.map((part) => [`${part.kind}:${part.id}`, part]));
  const older = byIdentity(before ? outline(before) : []);
  const newer = byIdentity(outline(after));
  const dropped = [...older].filter(([identity]) => !newer.has(identity));

  return [...newer, ...dropped].flatMap(([identity, { kind, id, name }]) => {
    const [was, is] = [older.get(identity), newer.get(identity)];
    const fields = changedFields(was?.fields ?? {}, is?.fields ?? {});
    if (fields.length === 0) return [];
    return { kind, id, name, change: !was ? 'added' : !is ? 'removed' : 'changed', fields };
  });
}

function changedFields(before: Part['fields'], after: Part['fields']): PartChange['fields'] {
  const names = Object.keys({ ...before, ...after }) as FieldName[];
  const changed = names.filter((field) => (before[field] ?? '') !== (after[field] ?? ''));
  return (
    changed
      // Markup is hard to read, so it shows only where a screen's words do not tell the change.
      .filter((field) => field !== 'markup' || !changed.includes('content'))
      .map((field) => ({ field, pieces: pieces(field, before[field] ?? '', after[field] ?? '') }))
  );
}

function pieces(field: FieldName, before: string, after: string): Piece[] {
  const entries = (list: string) => list.split(/(, )/);
  const marked = listFields.includes(field)
    ? diffArrays(entries(before), entries(after), { maxEditLength })?.map((run) => ({
        ...run,
        value: run.value.join(''),
      }))
    : diffWordsWithSpace(before, after, { maxEditLength });
  const all = marked?.map(({ value, added, removed }): Piece => ({
    text: value,
    change: added ? 'added' : removed ? 'removed' : 'same',
  }));
  return inPhrases(
    all ?? [
      { text: before, change: 'removed' },
      { text: after, change: 'added' },
    ],
  );
}

/** Changed words with only a space between them read better as one phrase struck out and one put in. */
function inPhrases(words: Piece[]): Piece[] {
  const phrases: Piece[] = [];
  let [removed, added] = ['', ''];
  const endPhrase = () => {
    phrases.push({ text: removed, change: 'removed' }, { text: added, change: 'added' });
    [removed, added] = ['', ''];
  };
  words.forEach(({ text, change }, index) => {
    const joinsTwoChanges = text === ' ' && index > 0 && index < words.length - 1;
    if (change === 'same' && !joinsTwoChanges) {
      endPhrase();
      phrases.push({ text, change });
      return;
    }
    if (change !== 'added') removed += text;
    if (change !== 'removed') added += text;
  });
  endPhrase();
  return phrases.filter(({ text }) => text !== '');
}
