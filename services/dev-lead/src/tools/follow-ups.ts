import type { ToolContext } from '#agent';
import {
  changedSources,
  isFinished,
  isPortuguese,
  type Item,
  itemOf,
  listed,
  liveItems,
  moduleKey,
  tasksToFollowUp,
} from '#domain';
import type { TaskInput } from './task-input.js';

/**
 * A finished task stays as it was. What the model would change in it becomes a new task, and where a story or
 * a rule changed under one that the model neither followed up nor reconfirmed, code adds the follow-up.
 */
export function withFollowUps(inputs: TaskInput[], tool: ToolContext): TaskInput[] {
  const { project, feature, merge } = tool;
  const finished = new Map(
    liveItems(project, feature, 'task').flatMap((task) =>
      isFinished(project, task.key) ? [[task.key, task]] : [],
    ),
  );
  const leaving = new Set(inputs.filter(({ retired }) => retired).map(({ key }) => key));
  const changedUnder = tasksToFollowUp(project, feature, leaving);
  const builtBy = new Map(
    [...changedUnder.keys()].flatMap((key) => finished.get(key)?.stories.map((story) => [story, key]) ?? []),
  );

  const open = inputs
    .filter(({ key }) => !finished.has(key ?? ''))
    .map((input) => {
      const { key, stories = [], followUpOf } = input;
      if (followUpOf !== undefined && !finished.has(followUpOf))
        merge.problems.push(`${followUpOf} is not a finished task, so revise it instead of following it up.`);
      const [followed] = stories.flatMap((story) => builtBy.get(story) ?? []);
      return key === undefined ? { ...input, followUpOf: followUpOf ?? followed } : input;
    });

  const given = new Map(inputs.map((input) => [input.key, input]));
  const followedUp = new Set(open.map(({ followUpOf }) => followUpOf));
  // Withdrawn ones count too, so that no number in a title comes twice.
  const earlier = Object.values(project.items).filter((item) => item.type === 'task' && item.followUpOf);
  const followUps = [...finished.values()].flatMap((task) => {
    const input = given.get(task.key) ?? {};
    const changed = changedUnder.get(task.key);
    if (input.retired)
      merge.problems.push(
        `${task.key} is finished, and stays in the plan. To undo its work, add a task with followUpOf.`,
      );
    const isReworded = (input.description ?? task.description) !== task.description;
    const isOwed = changed !== undefined && !input.reconfirm && !followedUp.has(task.key);
    if (isReworded || isOwed) {
      const others = earlier.filter((other) => other.type === 'task' && other.followUpOf === task.key);
      const staying = others.flatMap(({ key, retired }) => (retired || leaving.has(key) ? [] : key));
      const made = followUp(task, input, changed ?? [], others.length + 1, tool);
      return { ...made, dependsOn: [task.key, ...staying] };
    }
    const gained = input.stories?.filter((story) => !task.stories.includes(story)) ?? [];
    if (gained.length > 0)
      merge.problems.push(`${task.key} is finished, so it cannot take on ${listed(gained)}. Add a task.`);
    return [];
  });
  const renewed = [...finished.values()].flatMap(({ key, links }) =>
    changedSources(project, { links }).length > 0 ? { key, reconfirm: true } : [],
  );
  return [...open, ...renewed, ...followUps];
}

function followUp(
  task: Item<'task'>,
  input: TaskInput,
  changed: string[],
  number: number,
  tool: ToolContext,
): TaskInput {
  const { project } = tool;
  const count = number > 1 ? ` (${number})` : '';
  const subject = task.title.replace(/^(Ajuste de|Follow-up to) TK-\d+( \(\d+\))?: /, '');
  const [title, description] = isPortuguese(project.language)
    ? [
        `Ajuste de ${task.key}${count}: ${subject}`,
        `Depois de ${task.key} ser concluída, houve mudança em ${listed(changed)}. Ajuste o que foi construído, e seus testes, ao que vale agora.`,
      ]
    : [
        `Follow-up to ${task.key}${count}: ${subject}`,
        `${listed(changed)} changed after ${task.key} was finished. Bring what it built, and its tests, in line with what holds now.`,
      ];
  return {
    id: `follow-up to ${task.key}`,
    title: input.title === undefined || input.title === task.title ? shortened(title) : input.title,
    description:
      input.description === undefined || input.description === task.description
        ? description
        : input.description,
    module: input.module ?? moduleFor(task, tool),
    stories: input.stories ?? task.stories.filter((key) => itemOf(project, 'story', key)?.retired === false),
    size: input.size,
    followUpOf: task.key,
  };
}

/** To the length that a tool takes, so that the model can send the title back. */
const shortened = (title: string): string =>
  title.length > 200 ? `${title.slice(0, 199).replace(/[\ud800-\udbff]$/, '')}…` : title;

/** The task's own module or, once that is withdrawn, the one that its stories went to. */
function moduleFor({ module, stories }: Item<'task'>, { project, feature }: ToolContext): string {
  if (itemOf(project, 'module', moduleKey(module))?.retired === false) return module;
  const modules = liveItems(project, feature, 'module');
  const heir = modules.find((other) => stories.some((story) => other.stories.includes(story)));
  return (heir ?? modules[0])?.name ?? module;
}
