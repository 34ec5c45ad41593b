import { designTokensOf, type Feature, itemOf, type Project, soleItem } from '#domain';
import type { PrototypeView } from '../prototype/index.js';

export function prototypeView(
  project: Project,
  feature: Feature,
  prototype = soleItem(project, feature, 'prototype'),
): PrototypeView | undefined {
  if (!prototype) return undefined;
  const { resumo, personas, jornadas, prototipo } = prototype;
  const telas = prototipo.telas.map(({ id, name, html, rules }) => ({ id, name, html, rules }));
  const cited = telas.flatMap(({ rules }) => rules).flatMap((key) => itemOf(project, 'rule', key) ?? []);
  return {
    title: soleItem(project, feature, 'brief')?.title ?? feature.name,
    language: project.language,
    scripted: project.script !== undefined,
    resumo,
    personas,
    jornadas,
    prototipo: { telas, anotacoes: prototipo.anotacoes },
    ruleTitles: Object.fromEntries(cited.map(({ key, title }) => [key, title])),
    tokens: designTokensOf(project),
  };
}
