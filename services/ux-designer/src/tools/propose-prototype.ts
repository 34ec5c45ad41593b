import { z } from 'zod';
import { defineTool, names, offerOnward, prose, standing, title, type ToolContext, upsert } from '#agent';
import { itemOf, listed, screenKey, soleItem } from '#domain';
import { cleanScreenHtml } from '#render';
import { prototypeProblems } from './check-prototype.js';

const { retired } = standing;
const screenId = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'Use lower-case letters, digits and hyphens');

const screen = z.strictObject({
  id: screenId,
  name: title.optional().describe('Needed for a new screen'),
  html: z
    .string()
    .trim()
    .min(1)
    .max(60_000)
    .optional()
    .describe('Needed for a new screen. A fragment in the design system; <a href="#screen-id"> navigates'),
  rules: names.optional().describe('Keys of the rules that it shows'),
  ...standing,
});

const persona = z.strictObject({ name: title, goal: prose, frustration: prose.optional(), retired });
const journey = z.strictObject({
  title,
  persona: title.describe("A persona's name"),
  steps: z
    .array(z.strictObject({ screen: screenId, action: prose }))
    .min(1)
    .describe("Each step's screen is the previous step's, or one that it links to"),
  retired,
});
const annotation = z.strictObject({ screen: screenId, text: prose });

export const proposePrototype = defineTool({
  name: 'propose_prototype',
  description:
    'Saves the clickable prototype and offers it to the PO and the dev lead. The first screen is the entry. The first time, send every part; later, send only what changes: screens merge by id, personas by name, journeys by title, and annotations replace those of their screen. To change the entry, list every screen in order; an id alone leaves a screen as it is. Ends your turn.',
  endsTurn: true,
  input: {
    personas: z.array(persona).optional(),
    jornadas: z.array(journey).optional().describe('The journeys'),
    prototipo: z
      .strictObject({
        telas: z.array(screen).optional().describe('The screens'),
        anotacoes: z.array(annotation).optional().describe('The annotations'),
      })
      .optional(),
    resumo: prose.optional().describe('What the prototype shows, and the choices behind it'),
  },
  combine: (earlier, later) => ({
    personas: upsert(earlier.personas, later.personas, ({ name }) => name),
    jornadas: upsert(earlier.jornadas, later.jornadas, ({ title }) => title),
    prototipo: {
      telas: upsert(earlier.prototipo?.telas, later.prototipo?.telas, ({ id }) => id),
      anotacoes: mergeAnnotations(earlier.prototipo?.anotacoes, later.prototipo?.anotacoes),
    },
    resumo: later.resumo ?? earlier.resumo,
  }),
  run({ personas, jornadas, prototipo, resumo }, tool) {
    const { project, feature, merge, event } = tool;
    const remarks = (prototipo?.telas ?? []).flatMap((input) => mergeScreen(input, tool));
    merge.checkLimit('screen');

    const before = soleItem(project, feature, 'prototype');
    const telas = inOrder(merge.live('screen'), prototipo?.telas, before?.prototipo.telas);
    const keptAnnotations = before?.prototipo.anotacoes.filter((kept) =>
      telas.some(({ id }) => id === kept.screen),
    );
    const whole = {
      personas: live(upsert<z.infer<typeof persona>>(before?.personas, personas, ({ name }) => name)),
      jornadas: live(upsert<z.infer<typeof journey>>(before?.jornadas, jornadas, ({ title }) => title)),
      prototipo: { telas, anotacoes: mergeAnnotations(keptAnnotations, prototipo?.anotacoes) },
      resumo: resumo ?? before?.resumo ?? '',
    };
    merge.problems.push(...prototypeProblems(whole));

    const prototype = event('artifact.prototipo_navegavel', merge.sole('prototype', whole));
    const offer = offerOnward(tool, prototype.id);
    return {
      text: [`Saved the prototype, with ${telas.length} screens. ${offer.text}`, ...remarks].join('\n'),
      events: [prototype, ...offer.events],
    };
  },
});

/** Returns remarks on what was cleaned away, which do not refuse the call. */
function mergeScreen({ retired, reconfirm, ...fields }: z.infer<typeof screen>, tool: ToolContext): string[] {
  const { project, feature, merge } = tool;
  const key = screenKey(feature, fields.id);
  // This is how a screen is taken back out of a draft.
  if (retired && !itemOf(project, 'screen', key)) return [];

  const label = `The screen "${fields.id}"`;
  const cleaned = fields.html === undefined ? undefined : cleanScreenHtml(fields.html);
  if (cleaned?.rawColours.length) {
    merge.problems.push(
      `${label} has the raw colour ${listed(cleaned.rawColours)}. Use a class, or a token such as var(--accent).`,
    );
  }
  if (cleaned?.html.trim() === '')
    merge.problems.push(`${label} is empty once scripts and styles are removed.`);
  merge.named(
    'screen',
    key,
    {
      fields: { ...fields, html: cleaned?.html },
      defaults: { rules: [] },
      sources: ({ rules }) => merge.cite('rule', rules, label),
      retired,
      reconfirm,
    },
    label,
  );
  return [
    ...(cleaned?.removed.length ? [`Removed from "${fields.id}": ${listed(cleaned.removed)}.`] : []),
    ...(cleaned?.unknownClasses.length
      ? [`Classes with no style in "${fields.id}": ${listed(cleaned.unknownClasses)}.`]
      : []),
  ];
}

/** A call that names every screen sets their order, and so the entry. Any other adds to the end. */
function inOrder<T extends { id: string }>(
  screens: T[],
  sent: { id: string }[] = [],
  before: { id: string }[] = [],
): T[] {
  const namesAll = screens.every(({ id }) => sent.some((screen) => screen.id === id));
  const order = [...(namesAll ? [] : before), ...sent].map(({ id }) => id);
  return screens.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

const live = <T extends { retired?: boolean }>(entries: T[]) =>
  entries.flatMap(({ retired, ...entry }) => (retired ? [] : [entry]));

type Annotation = z.infer<typeof annotation>;

function mergeAnnotations(earlier: Annotation[] = [], later: Annotation[] = []): Annotation[] {
  const replaced = new Set(later.map(({ screen }) => screen));
  return [...earlier.filter(({ screen }) => !replaced.has(screen)), ...later];
}
