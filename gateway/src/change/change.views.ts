import { z } from 'zod';
import {
  actor,
  type Change,
  changeOutcome,
  changesOf,
  type Feature,
  pendingOfferTo,
  pendingWork,
  type Project,
  stepStatus,
  stepStatuses,
  type Team,
} from '#domain';
import { view } from '../http/openapi.js';

const change = view(
  'Change',
  z.object({
    id: z.string(),
    by: actor,
    createdAt: z.string(),
    outcome: changeOutcome.optional().describe('Absent while it is on its way'),
    steps: z.array(
      z.object({
        agent: z.string(),
        status: z.enum([...stepStatuses, 'passed_over']),
        sessionId: z.string().optional(),
        handoffId: z.string().optional().describe('The offer that it waits for'),
      }),
    ),
    changedKeys: z.array(z.string()).describe('The artifacts that it is about, or has written'),
  }),
);

export const changeList = view(
  'ChangeList',
  z.object({
    pending: z
      .object({
        updates: z.array(z.object({ agent: z.string(), keys: z.array(z.string()) })),
        pages: z.array(z.string()),
      })
      .describe('What applying a change now would start with, in order'),
    changes: z.array(change).describe('The latest, oldest first'),
  }),
);

export function changeListOf(project: Project, feature: Feature, team: Team): z.infer<typeof changeList> {
  const { updates, pages } = pendingWork(project, feature, team);
  return {
    pending: { updates, pages: pages.map(({ key }) => key) },
    changes: changesOf(project, feature.id).map((each) => changeViewOf(project, each)),
  };
}

function changeViewOf(project: Project, state: Change): z.infer<typeof change> {
  const { id, featureId, by, createdAt, outcome, steps, versions } = state;
  return {
    id,
    by,
    createdAt,
    outcome,
    steps: steps.map(({ agent, sessionId }, index) => {
      const isLast = index === steps.length - 1;
      const status = isLast ? stepStatus(project, state) : 'finished';
      if (isLast && outcome === 'stopped') return { agent, sessionId, status: 'interrupted' };
      if (status !== 'awaiting_handoff')
        return { agent, sessionId, status: sessionId === undefined ? 'passed_over' : status };
      const offer = pendingOfferTo(project, featureId, agent);
      return { agent, status, sessionId: offer?.sessionId, handoffId: offer?.id };
    }),
    changedKeys: Object.keys(versions),
  };
}
