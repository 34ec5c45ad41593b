import type { Link } from '#domain';
import { screenText } from '#render';
import type { Artifact } from './versions.js';

export const partKinds = ['whole', 'screen', 'persona', 'journey', 'module', 'actor', 'task'] as const;

// prettier-ignore
export const fieldNames = [
  'state', 'title', 'name', 'description', 'summary', 'kind', 'source', 'quote', 'audience', 'successMeasures',
  'outOfScope', 'rules', 'epic', 'epics', 'stories', 'priority', 'release', 'criteria', 'screens', 'uncoveredRules',
  'entry', 'content', 'markup', 'annotations', 'goal', 'frustration', 'persona', 'steps', 'stack', 'responsibility',
  'dependsOn', 'path', 'image', 'rationale', 'cpus', 'memoryMb', 'context', 'decision', 'consequences',
  'alternatives', 'module', 'size', 'wave', 'links',
] as const;

export type FieldName = (typeof fieldNames)[number];

/** A piece of an artifact that keeps its identity from one version to the next, with its fields as text. */
export interface Part {
  kind: (typeof partKinds)[number];
  id: string;
  name: string;
  fields: Partial<Record<FieldName, string>>;
}

const lines = (texts: string[]) => texts.join('\n');
const commas = (names: string[]) => names.join(', ');
const pinned = (links: Link[]) => commas(links.map(({ key, version }) => `${key} v${version}`));

/** An artifact as a person reads it, in a form in which any two versions can be compared. */
export function outline(artifact: Artifact): Part[] {
  const fields = { state: artifact.retired ? 'withdrawn' : undefined, ...ownFields(artifact) };
  return [
    { kind: 'whole', id: '', name: '', fields: { ...fields, links: pinned(artifact.links) } },
    ...partsOf(artifact),
  ];
}

function ownFields(item: Artifact): Part['fields'] {
  switch (item.type) {
    case 'rule': {
      const { title, description, kind, source, quote } = item;
      return { title, description, kind, source, quote };
    }
    case 'brief':
      return {
        title: item.title,
        summary: item.summary,
        audience: item.audience,
        successMeasures: lines(item.successMeasures),
        outOfScope: lines(item.outOfScope),
        rules: commas(item.rules),
      };
    case 'epic':
      return { title: item.title };
    case 'story':
      return {
        title: item.title,
        description: item.description,
        criteria: lines(item.criteria.map(({ given, when, then }) => `${given} → ${when} → ${then}`)),
        epic: item.epic,
        priority: String(item.priority),
        release: item.later ? 'later' : 'now',
        rules: commas(item.rules),
        screens: commas(item.screens),
      };
    case 'backlog':
      return {
        summary: item.summary,
        epics: pinned(item.epics),
        stories: pinned(item.stories),
        uncoveredRules: commas(item.uncoveredRules),
      };
    case 'prototype':
      return { summary: item.resumo, entry: item.prototipo.telas[0]?.name };
    case 'page':
      return { summary: item.summary };
    case 'map':
      return {};
    case 'tokens':
      return { name: item.file, content: lines(Object.entries(item.light).map((token) => token.join(': '))) };
    case 'c4':
      return { name: item.systemName, description: item.description };
    case 'image': {
      const { image, rationale, cpus, memoryMb } = item;
      return { image, rationale, cpus: cpus?.toString(), memoryMb: memoryMb?.toString() };
    }
    case 'decision': {
      const { title, context, decision, consequences, alternatives, rules } = item;
      return {
        title,
        context,
        decision,
        consequences,
        alternatives: lines(alternatives),
        rules: commas(rules),
      };
    }
    case 'plan':
      return { summary: item.summary };
  }
}

const part = (kind: Part['kind'], name: string, fields: Part['fields'], id = name): Part => ({
  kind,
  id,
  name,
  fields,
});

function partsOf(item: Artifact): Part[] {
  switch (item.type) {
    case 'prototype':
      return prototypeParts(item);
    case 'map':
      return item.modules.map(({ name, stack, responsibility, dependsOn, stories, path }) =>
        part('module', name, {
          stack,
          responsibility,
          dependsOn: commas(dependsOn),
          stories: commas(stories),
          path,
        }),
      );
    case 'c4':
      return item.actors.map(({ name, kind, description }) => part('actor', name, { kind, description }));
    case 'plan': {
      const waveOf = new Map(
        item.waves.flatMap((keys, index) => keys.map((key) => [key, String(index + 1)])),
      );
      return item.tasks.map(({ key, title, description, module, size, stories, dependsOn }) => {
        const links = { stories: commas(stories), dependsOn: commas(dependsOn) };
        return part(
          'task',
          `${key} ${title}`,
          { title, description, module, size, wave: waveOf.get(key), ...links },
          key,
        );
      });
    }
    default:
      return [];
  }
}

/** A link reads as its words: where it leads shows in the markup. */
const readable = (html: string) =>
  screenText(html)
    .replace(/\]\(#[\w-]+\)/g, ']')
    .replace(/^# /gm, '');

function prototypeParts({ prototipo, personas, jornadas }: Artifact & { type: 'prototype' }): Part[] {
  return [
    ...prototipo.telas.map(({ id, name, html, rules }) => {
      const annotations = lines(
        prototipo.anotacoes.flatMap(({ screen, text }) => (screen === id ? text : [])),
      );
      return part(
        'screen',
        name,
        { name, content: readable(html), markup: html, annotations, rules: commas(rules) },
        id,
      );
    }),
    ...personas.map(({ name, goal, frustration }) => part('persona', name, { goal, frustration })),
    ...jornadas.map(({ title, persona, steps }) =>
      part('journey', title, {
        persona,
        steps: lines(steps.map(({ screen, action }) => `${screen}: ${action}`)),
      }),
    ),
  ];
}
