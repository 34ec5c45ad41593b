import { type Content, soleItem } from '#domain';
import { c4ContainerDiagram, c4ContextDiagram, moduleMapDiagram } from '../diagrams.js';
import {
  type Block,
  bullets,
  facts,
  heading,
  joined,
  md,
  mermaidFence,
  prose,
  section,
} from '../markdown.js';
import { callouts, staleMarks } from '../marks.js';
import { keysOf, type Pack } from '../pack.js';

export function architecture(pack: Pack): Block {
  const { project, feature, words } = pack;
  return [
    section(2, words.c4Context, context(pack)),
    section(2, words.c4Containers, mermaidFence(c4ContainerDiagram(project, feature))),
    section(2, words.moduleMap, moduleMap(pack)),
    section(2, words.developmentImage, image(pack)),
  ];
}

function context({ project, feature, words }: Pack): Block {
  const c4 = soleItem(project, feature, 'c4');
  if (!c4) return undefined;
  const actors = c4.actors.map(({ name, kind, description }) => {
    const actor = md`${name} (${words.actorKinds[kind]})`;
    return description ? md`${actor}: ${description}` : actor;
  });
  return [prose(c4.description), mermaidFence(c4ContextDiagram(project, feature)), bullets(actors)];
}

function moduleMap(pack: Pack): Block {
  const { project, feature, words, modules, gaps } = pack;
  if (modules.length === 0) return undefined;
  // The map is the whole project's, and names stories that this pack does not hold.
  const ownStories = new Set(keysOf(pack.stories));
  const entry = (module: Content<'module'>): Block => [
    heading(3, module.name),
    callouts(staleMarks(pack, module)),
    prose(module.responsibility),
    facts([
      [words.stack, module.stack],
      [words.path, module.path],
      [words.dependsOn, joined(module.dependsOn)],
      [words.stories, joined(module.stories.filter((key) => ownStories.has(key)))],
    ]),
  ];
  return [
    prose(words.arrowsNote),
    mermaidFence(moduleMapDiagram(project, feature)),
    facts([[words.gaps.storiesWithoutModule, joined([...gaps.storiesWithoutModule])]]),
    modules.map(entry),
  ];
}

function image(pack: Pack): Block {
  const { words, image: chosen } = pack;
  if (!chosen) return undefined;
  return [
    callouts(staleMarks(pack, chosen)),
    facts([
      [words.image, chosen.image],
      ['CPUs', chosen.cpus],
      [words.memory, chosen.memoryMb && `${chosen.memoryMb} MB`],
    ]),
    prose(chosen.rationale),
  ];
}
