import type { ToolContext } from '#agent';
import {
  changedSources,
  isFinished,
  isPortuguese,
  type Item,
  itemOf,
  listed,
  liveItems,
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
  const changedUnder = tasksToFollowUp(project, feature);

  const open = inputs
    .filter(({ key }) => !finished.has(key ?? ''))
    .map((input) => {
      const { key, stories = [], followUpOf } = input;
      if (followUpOf !== undefined && !finished.has(followUpOf))
        merge.problems.push(`${followUpOf} is not a finished task, so revise it instead of following it up.`);
      const followed = [...changedUnder.keys()].find((other) =>
        finished.get(other)?.stories.some((story) => stories.includes(story)),
      );
      return key === undefined ? { ...input, followUpOf: followUpOf ?? followed } : input;
    });

  const given = new Map(inputs.map((input) => [input.key, input]));
  const followedUp = new Set(open.map(({ followUpOf }) => followUpOf));
  const followUps = [...finished.values()].flatMap((task) => {
    const input = given.get(task.key) ?? {};
    const changed = changedUnder.get(task.key);
    if (input.retired)
      merge.problems.push(
        `${task.key} is finished, and stays in the plan. To undo its work, add a task with followUpOf.`,
      );
    const isReworded = (input.description ?? task.description) !== task.description;
    const isOwed = changed !== undefined && !input.reconfirm && !followedUp.has(task.key);
    return isReworded || isOwed ? followUp(task, input, changed ?? [], tool) : [];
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
  { project, feature }: ToolContext,
): TaskInput {
  const earlier = liveItems(project, feature, 'task').filter(({ followUpOf }) => followUpOf === task.key);
  const count = earlier.length > 0 ? ` (${earlier.length + 1})` : '';
  const [title, description] = isPortuguese(project.language)
    ? [
        `Ajuste de ${task.key}${count}: ${task.title}`,
        `Depois de ${task.key} ser concluída, houve mudança em ${listed(changed)}. Ajuste o que foi construído, e seus testes, ao que vale agora.`,
      ]
    : [
        `Follow-up to ${task.key}${count}: ${task.title}`,
        `${listed(changed)} changed after ${task.key} was finished. Bring what it built, and its tests, in line with what holds now.`,
      ];
  return {
    id: `follow-up to ${task.key}`,
    title: input.title === undefined || input.title === task.title ? title : input.title,
    description:
      input.description === undefined || input.description === task.description
        ? description
        : input.description,
    module: input.module ?? task.module,
    stories: input.stories ?? task.stories.filter((key) => itemOf(project, 'story', key)?.retired === false),
    dependsOn: [task.key, ...earlier.map(({ key }) => key)],
    size: input.size,
    followUpOf: task.key,
  };
}
