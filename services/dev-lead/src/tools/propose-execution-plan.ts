import { z } from 'zod';
import { defineTool, prose, savedAs, type ToolContext, upsert } from '#agent';
import {
  type Content,
  findCycle,
  inputsOfPlan,
  isFinished,
  itemOf,
  listed,
  liveItems,
  moduleKey,
  soleItem,
  storiesLeftOut,
  supersedeActions,
  wavesOf,
} from '#domain';
import { withFollowUps } from './follow-ups.js';
import { task, type TaskInput } from './task-input.js';

export const proposeExecutionPlan = defineTool({
  name: 'propose_execution_plan',
  description:
    'Proposes the plan for the person to approve. Every story of this release needs a task; code orders the tasks in waves. A new task needs id, title, description and module. Existing tasks that you leave out stay. A finished task is never changed: a new description for one becomes its follow-up task. Ends your turn.',
  endsTurn: true,
  input: { summary: prose, tasks: z.array(task) },
  unavailable: ({ project, feature }) =>
    soleItem(project, feature, 'map')
      ? undefined
      : 'There is no module map yet. Tell the person that you need it.',
  combine: (earlier, later) => ({
    summary: later.summary,
    tasks: upsert(earlier.tasks, later.tasks, ({ key, id, title }) => key ?? id ?? title ?? ''),
  }),
  checkPart({ tasks }, { project, merge }) {
    const unknown = tasks.flatMap(({ key }) =>
      key === undefined || itemOf(project, 'task', key) ? [] : key,
    );
    if (unknown.length > 0)
      merge.problems.push(`There is no task ${listed(unknown)}. Leave out the key to create one.`);
  },
  run({ summary, tasks: inputs }, tool) {
    const { project, feature, agent, context, merge, event } = tool;
    const localIds = mergeTasks(withFollowUps(inputs, tool), tool);
    if (merge.problems.length > 0) return undefined;

    const tasks = merge.live('task');
    const graph = new Map(tasks.map(({ key, dependsOn }) => [key, dependsOn]));
    checkWhole(tasks, graph, (key) => localIds.get(key) ?? key, tool);

    const waves = wavesOf(graph, project.parallelism);
    const plan = event(
      'execution.plan_proposed',
      merge.sole(
        'plan',
        { summary, tasks, waves },
        inputsOfPlan(project, feature).map(({ key }) => key),
      ),
    );
    return {
      text: `${savedAs(merge.changed('task'))} The plan has ${tasks.length} tasks in ${waves.length} waves, and awaits approval.`,
      events: [
        ...supersedeActions(project, (action) => action.featureId === feature.id, context),
        plan,
        event('proposed_action.created', {
          actionId: context.newId(),
          kind: 'commit_delivery_pack',
          agent,
          artifactId: plan.id,
          destination: tool.codebase?.destination,
        }),
      ],
    };
  },
});

/** Returns what the model called each task, by key, so that problems are named in its own terms. */
function mergeTasks(all: TaskInput[], { merge }: ToolContext): Map<string, string> {
  // Retiring a task that has no key yet takes it back out of a draft.
  const inputs = all.filter(({ key, retired }) => key !== undefined || !retired);
  const newKeys = merge.upcomingKeys('task');
  const keyOfId = new Map<string, string>();
  for (const { id, key = newKeys.next().value } of inputs) {
    if (id === undefined) continue;
    if (keyOfId.has(id)) merge.problems.push(`Two tasks have the id "${id}". Give each its own.`);
    keyOfId.set(id, key);
  }

  for (const { id, key, retired, reconfirm, dependsOn, ...fields } of inputs) {
    merge.counted('task', key, {
      fields: { ...fields, dependsOn: dependsOn?.map((name) => keyOfId.get(name) ?? name) },
      defaults: { stories: [], dependsOn: [] },
      sources: ({ module, stories }) => [moduleKey(module), ...stories],
      retired,
      reconfirm,
    });
  }
  return new Map([...keyOfId].map(([id, key]) => [key, id]));
}

/** Tasks that this call left alone are checked too: a plan must not carry work that was withdrawn. */
function checkWhole(
  tasks: Content<'task'>[],
  graph: Map<string, string[]>,
  nameOf: (key: string) => string,
  { project, feature, merge }: ToolContext,
): void {
  const modules = listed(liveItems(project, feature, 'module').map(({ name }) => name));
  const valid = listed([...graph.keys()].map(nameOf));
  for (const { key, module, stories, dependsOn } of tasks) {
    if (isFinished(project, key)) continue;
    const label = `The task ${nameOf(key)}`;
    merge.cite('story', stories, label);
    if (itemOf(project, 'module', moduleKey(module))?.retired !== false) {
      merge.problems.push(`${label} is in "${module}": no such module. Modules: ${modules}.`);
    }
    const unknown = dependsOn.filter((dependency) => !graph.has(dependency));
    if (unknown.length > 0)
      merge.problems.push(`${label} depends on ${listed(unknown)}: no such task. Tasks: ${valid}.`);
  }

  const cycle = findCycle(graph);
  if (cycle)
    merge.problems.push(
      `Tasks depend on each other in a cycle: ${cycle.map(nameOf).join(' → ')}. Remove one dependency.`,
    );
  const leftOut = storiesLeftOut(project, feature, tasks);
  if (leftOut.length > 0) merge.problems.push(`These stories have no task: ${listed(leftOut, 500)}.`);
  if (tasks.length === 0) merge.problems.push('The plan needs at least one task.');
}
