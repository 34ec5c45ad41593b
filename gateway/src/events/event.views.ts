import { z } from 'zod';
import { actor, agentDelta, payloadSchemas } from '#domain';
import { view } from '../http/openapi.js';

const envelope = {
  id: z.string(),
  seq: z.int(),
  projectId: z.string(),
  featureId: z.string().nullable(),
  sessionId: z.string().nullable(),
  actor: view('Actor', actor),
  createdAt: z.string(),
};

const event = view(
  'Event',
  z.union(
    Object.entries(payloadSchemas).map(([type, payload]) =>
      z.object({ ...envelope, type: z.literal(type), payload }),
    ),
  ),
);

const delta = view(
  'Delta',
  z.object({
    type: z.literal('agent.delta'),
    projectId: z.string(),
    sessionId: z.string(),
    payload: agentDelta.omit({ projectId: true, sessionId: true }),
  }),
);

export const eventPage = view('EventPage', z.object({ events: z.array(event) }));
export const streamMessage = view('StreamMessage', z.union([event, delta]));
