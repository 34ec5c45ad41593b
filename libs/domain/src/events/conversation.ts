import { z } from 'zod';

const ofTurn = { agent: z.string(), turnId: z.string() };

export const question = z.object({
  id: z.string(),
  label: z.string(),
  type: z.enum(['text', 'textarea', 'select']),
  options: z.array(z.string()).optional(),
});
export type Question = z.infer<typeof question>;

export const answer = z.object({ id: z.string(), answer: z.string() });
export type Answer = z.infer<typeof answer>;

/** Dropped in, or a file of the project's codebase as of a commit. */
export const document = z.object({ name: z.string(), text: z.string(), commit: z.string().optional() });
export type Document = z.infer<typeof document>;

export const usage = z.object({
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
});
export type Usage = z.infer<typeof usage>;

export const failure = z.object({
  origin: z.enum(['infra', 'model', 'policy', 'code']),
  reason: z.string(),
  message: z.string(),
});
export type Failure = z.infer<typeof failure>;

/** What the agent loop records, wherever it runs. */
export const loopEvents = {
  'turn.ended': z.object({ ...ofTurn, outcome: z.enum(['done', 'failed', 'cancelled']) }),
  'agent.response': z.object({
    ...ofTurn,
    text: z.string(),
    /** Present when code spoke, to name the inputs that are missing. */
    awaiting: z.array(z.string()).optional(),
    scripted: z.literal(true).optional(),
  }),
  'agent.error': failure.extend({
    agent: z.string().optional(),
    turnId: z.string().optional(),
    handoffId: z.string().optional(),
  }),
  'model.called': z.object({
    ...ofTurn,
    model: z.string(),
    usage,
    costMicros: z.int(),
    estimated: z.boolean(),
  }),
  /** One step of a turn, exactly as the model will be shown it again. */
  'transcript.appended': z.object({
    ...ofTurn,
    messages: z.array(z.object({ role: z.enum(['user', 'assistant']), content: z.array(z.unknown()) })),
    /** Item versions that this step showed to the model, or that it wrote. */
    seen: z.record(z.string(), z.int()),
    /** On a transcript's first step: a digest of its model, identity and tools. */
    setup: z.string().optional(),
    /** The size of the transcript after this step. */
    tokens: z.int(),
    reminded: z.literal(true).optional(),
  }),
  'context.compacted': z.object({ ...ofTurn, reason: z.enum(['size', 'setup_changed', 'rejected']) }),
};
export type LoopEventType = keyof typeof loopEvents;

export const conversationEvents = {
  ...loopEvents,
  'chat.message': z.object({
    text: z.string(),
    toAgent: z.string(),
    formId: z.string().optional(),
    answers: z.array(answer).optional(),
    documents: z.array(document).optional(),
  }),
  'turn.started': z.object({
    ...ofTurn,
    cause: z.enum(['message', 'kickoff', 'handoff', 'denial', 'readiness', 'retry', 'update', 'inquiry']),
    /** The events, such as messages, that this turn takes off the agent's queue. */
    promptIds: z.array(z.string()),
    owesArtifact: z.boolean(),
    readinessEventId: z.string().optional(),
    /** In a turn that applies a change: the stale and uncovered items that it is for. */
    update: z.object({ changeId: z.string(), keys: z.array(z.string()) }).optional(),
  }),
  'questions.asked': z.object({ agent: z.string(), formId: z.string(), questions: z.array(question) }),
  /** One part given to a turn-ending tool with `more: true`. Null clears that tool's parts. */
  'draft.saved': z.object({ agent: z.string(), tool: z.string(), input: z.unknown() }),
};
