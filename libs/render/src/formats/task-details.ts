import type { Content } from '#domain';
import { bullets, facts, joined, Markdown } from '../pack/markdown.js';
import { staleMarks } from '../pack/marks.js';
import type { Pack } from '../pack/pack.js';

/** The bullets under a task's checkbox. `idOf` gives a task's name in the format at hand. */
export function taskDetails(pack: Pack, task: Content<'task'>, idOf: (key: string) => string): Markdown[] {
  const { words } = pack;
  return [
    facts(staleMarks(pack, task)),
    bullets([task.description]),
    facts([
      [words.module, task.module],
      [words.stories, joined(task.stories)],
      [words.dependsOn, new Markdown(task.dependsOn.map(idOf).join(', '))],
      [words.size, task.size],
    ]),
  ];
}
