import { z } from 'zod';
import {
  actor,
  evidence,
  type Feature,
  type Inquiry,
  isBeingAnswered,
  type Item,
  itemSchemas,
  liveClaim,
  plannedTasks,
  planTaskStatuses,
  type Project,
  taskStatus,
} from '#domain';
import { view } from '../http/openapi.js';

const planTask = view(
  'PlanTask',
  itemSchemas.task.omit({ links: true, retired: true }).extend({
    status: z
      .enum(planTaskStatuses)
      .describe(
        'unapproved: new or revised since the last approval. outdated: a change under it is still to be applied',
      ),
    claim: z.object({ client: z.string(), by: actor, expiresAt: z.string() }).optional(),
    done: evidence.extend({ client: z.string().optional(), by: actor, at: z.string() }).optional(),
  }),
);

export const planTaskList = view(
  'PlanTaskList',
  z.object({
    approved: z.boolean().describe('A plan of this feature has been approved'),
    tasks: z.array(planTask),
  }),
);

export const claimView = view(
  'Claim',
  z.object({
    claimId: z.string().optional().describe('Absent when no task is ready'),
    task: planTask.optional(),
    counts: z.record(z.enum(planTaskStatuses), z.int()),
  }),
);

const question = view(
  'Question',
  z.object({
    id: z.string(),
    text: z.string(),
    client: z.string(),
    task: z.string().optional(),
    agent: z.string().optional().describe('Absent where no agent could be asked'),
    status: z.enum(['answering', 'awaiting_person', 'answered']),
    by: actor,
    createdAt: z.string(),
    answers: z.array(z.object({ by: actor, text: z.string(), createdAt: z.string() })),
  }),
);
export const questionView = question;
export const questionList = view('QuestionList', z.object({ questions: z.array(question) }));

function planTaskOf(project: Project, task: Item<'task'>, now: Date): z.infer<typeof planTask> {
  const { type, eventId, seq, featureIds, substances, links, retired, ...content } = task;
  const claim = liveClaim(project, task.key, now);
  return {
    ...content,
    status: taskStatus(project, task, now),
    claim: claim && { client: claim.client, by: claim.by, expiresAt: claim.expiresAt },
    done: project.progress.done[task.key],
  };
}

export const planTaskListOf = (
  project: Project,
  feature: Feature,
  now: Date,
): z.infer<typeof planTaskList> => ({
  approved: feature.id in project.progress.approved,
  tasks: plannedTasks(project, feature).map((task) => planTaskOf(project, task, now)),
});

export function claimViewOf(
  project: Project,
  feature: Feature,
  claimId: string | undefined,
  now: Date,
): z.infer<typeof claimView> {
  const { tasks } = planTaskListOf(project, feature, now);
  const task =
    claimId === undefined
      ? undefined
      : tasks.find(({ key }) => project.progress.claims[key]?.claimId === claimId);
  const counts = Object.fromEntries(
    planTaskStatuses.map((status) => [status, tasks.filter((each) => each.status === status).length]),
  );
  return { claimId: task && claimId, task, counts: counts as z.infer<typeof claimView>['counts'] };
}

export function questionOf(project: Project, inquiry: Inquiry): z.infer<typeof question> {
  const { featureId, sessionId, ...shown } = inquiry;
  const status = isBeingAnswered(project, inquiry)
    ? 'answering'
    : inquiry.answers.length > 0
      ? 'answered'
      : 'awaiting_person';
  return { ...shown, status };
}
