import { type Fields, listed } from '#domain';
import { cleanScreenHtml } from '#render';

type Prototype = Fields<'prototype'>;
type Links = ReadonlyMap<string, string[]>;

/** All that would stop a person from clicking through the merged prototype. */
export function prototypeProblems(prototype: Prototype): string[] {
  const { personas, jornadas, prototipo, resumo } = prototype;
  const links: Links = new Map(prototipo.telas.map(({ id, html }) => [id, cleanScreenHtml(html).links]));
  const missing = Object.entries({ personas, jornadas, 'prototipo.telas': prototipo.telas, resumo })
    .filter(([, part]) => part.length === 0)
    .map(([name]) => name);

  return [
    ...(missing.length > 0 ? [`The prototype needs ${listed(missing)}.`] : []),
    ...[...links].flatMap(([id, targets]) => unknownScreens(`The screen "${id}" links to`, targets, links)),
    ...unreachable(links),
    ...jornadas.flatMap((journey) => journeyProblems(journey, prototype, links)),
    ...unknownScreens(
      'An annotation is on',
      prototipo.anotacoes.map(({ screen }) => screen),
      links,
    ),
  ];
}

function unknownScreens(subject: string, ids: string[], links: Links): string[] {
  const unknown = [...new Set(ids)].filter((id) => !links.has(id));
  return unknown.length > 0
    ? [`${subject} ${listed(unknown)}: no such screen. Screens: ${listed([...links.keys()], 100)}.`]
    : [];
}

function unreachable(links: Links): string[] {
  const [entry] = links.keys();
  if (entry === undefined) return [];
  // A set's loop also visits what is added during it.
  const reached = new Set([entry]);
  for (const id of reached) for (const target of links.get(id) ?? []) reached.add(target);

  const lost = [...links.keys()].filter((id) => !reached.has(id));
  return lost.length > 0
    ? [`No chain of links reaches ${listed(lost)} from the entry, "${entry}". Add a link to each.`]
    : [];
}

function journeyProblems(
  { title, persona, steps }: Prototype['jornadas'][number],
  { personas }: Prototype,
  links: Links,
) {
  const label = `The journey "${title}"`;
  const names = personas.map(({ name }) => name);
  const screens = steps.map(({ screen }) => screen);
  const gaps = screens.slice(1).flatMap((to, index) => {
    const from = screens[index] ?? to;
    const isGap = from !== to && links.has(to) && links.get(from)?.includes(to) === false;
    return isGap ? `${label} goes from "${from}" to "${to}", but "${from}" has no link to it.` : [];
  });
  return [
    ...(names.includes(persona)
      ? []
      : [`${label} has the unknown persona "${persona}". Personas: ${listed(names)}.`]),
    ...unknownScreens(`${label} visits`, screens, links),
    ...gaps,
  ];
}
