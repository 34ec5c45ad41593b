import { type Content, soleItem } from '#domain';
import { contextGraph, type Graph, moduleGraph } from '../../pack/diagrams.js';
import { staleMarks } from '../../pack/marks.js';
import type { Pack } from '../../pack/pack.js';
import { markup } from '../../prototype/markup.js';
import { drawGraph } from './draw-graph.js';
import {
  badges,
  bullets,
  callouts,
  entry,
  facts,
  keyed,
  listOf,
  note,
  paragraphs,
  type Part,
  row,
  section,
  stack,
  table,
  text,
} from './parts.js';

export function architecture(pack: Pack): Part {
  const { project, feature, words, modules, image } = pack;
  const { printed } = words;
  const c4 = soleItem(project, feature, 'c4');
  const figure = (graph: Graph, id: string, title: string, caption = '') => {
    const drawing = drawGraph(graph, id, title);
    return drawing ? markup`<figure>\n${stack(drawing, note(caption))}\n</figure>` : note(printed.notDrawn);
  };
  const moduleRow = (module: Content<'module'>) =>
    row([
      markup`<b>${text(module.name)}</b>${badges(staleMarks(pack, module))}${note(module.path ?? '')}`,
      paragraphs(module.responsibility),
      module.stack,
      listOf(module.dependsOn),
    ]);
  return [
    c4 &&
      section(
        words.c4Context,
        paragraphs(c4.description),
        figure(contextGraph(c4, words), 'context-arrow', words.c4Context),
        table(
          'actors',
          [printed.name, printed.role],
          c4.actors.map(({ name, kind, description }) =>
            row([markup`<b>${text(name)}</b>${note(words.actorKinds[kind])}`, paragraphs(description)]),
          ),
        ),
      ),
    modules.length > 0 &&
      section(
        words.moduleMap,
        figure(
          moduleGraph(modules, (module) => [module.stack]),
          'module-arrow',
          words.moduleMap,
          words.arrowsNote,
        ),
        table(
          'modules',
          [words.module, printed.responsibility, words.stack, words.dependsOn],
          modules.map(moduleRow),
        ),
      ),
    image &&
      section(
        words.developmentImage,
        entry(text(image.image), callouts(staleMarks(pack, image)), paragraphs(image.rationale)),
      ),
  ];
}

export function decisions(pack: Pack): Part {
  const { words } = pack;
  return pack.decisions.map((record) =>
    entry(
      keyed(record),
      callouts(staleMarks(pack, record)),
      facts(
        [
          [words.context, paragraphs(record.context)],
          [words.decision, paragraphs(record.decision)],
          [words.consequences, paragraphs(record.consequences)],
          [words.alternatives, stack(bullets(record.alternatives))],
          [words.rules, listOf(record.rules)],
        ],
        'record',
      ),
    ),
  );
}

export function plan(pack: Pack): Part {
  const { words, waves } = pack;
  if (!pack.plan) return undefined;
  const header = [words.task, words.module, words.stories, words.dependsOn, words.size];
  const taskRows = (task: Content<'task'>) => {
    const title = markup`<b>${keyed(task)}</b>${badges(staleMarks(pack, task))}`;
    return markup`<tbody>${row([title, task.module, listOf(task.stories), listOf(task.dependsOn), task.size ?? ''])}
<tr><td colspan="${header.length}">${paragraphs(task.description)}</td></tr></tbody>`;
  };
  return [
    paragraphs(pack.plan.summary),
    note(`${words.wavesNote} ${words.printed.sizesNote}`),
    table(
      'tasks',
      header,
      waves.map((wave, index) => [
        markup`<tbody class="wave"><tr><th colspan="${header.length}">${words.wave} ${index + 1}</th></tr></tbody>`,
        wave.map(taskRows),
      ]),
    ),
  ];
}
