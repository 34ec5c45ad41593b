import type { Failure } from '#domain';

const dollars = (micros: number) => `$${(micros / 1_000_000).toFixed(2)}`;

/** The ways in which code ends a turn, each with what the person can do about it. */
export const failures = {
  noModel: {
    origin: 'infra',
    reason: 'no_model',
    message:
      'No model is configured. Set ANTHROPIC_API_KEY (in the environment or in .env), restart, and retry.',
  },
  refusal: {
    origin: 'model',
    reason: 'refusal',
    message:
      'The model declined to answer. Put it another way; the conversation goes on without that message.',
  },
  noArtifact: {
    origin: 'model',
    reason: 'no_artifact',
    message:
      'The agent ended twice without the artifact that this turn owes. Retry, or tell it what is missing.',
  },
  emptyReply: {
    origin: 'model',
    reason: 'empty_reply',
    message: 'The model replied twice with nothing. Retry the turn.',
  },
  contextLimit: {
    origin: 'model',
    reason: 'context_limit',
    message:
      "Even a new transcript is too long for this model. Send a shorter message, or set the agent's contextTokens in the configuration file.",
  },
  iterationCap: (cap: number): Failure => ({
    origin: 'policy',
    reason: 'iteration_cap',
    message: `The agent used its ${cap} model calls without finishing. What it saved is kept; retry to let it go on.`,
  }),
  budget: (whose: string, spent: number, budget: number): Failure | undefined =>
    spent < budget
      ? undefined
      : {
          origin: 'policy',
          reason: 'budget_exceeded',
          message: `${whose} has spent ${dollars(spent)} of its ${dollars(budget)} budget. Raise the budget, then retry.`,
        },
  bug: (error: unknown): Failure => ({
    origin: 'code',
    reason: 'internal_error',
    message: `Mutirão itself failed (${String(error)}). Retry; if it happens again, report it with the service's log.`,
  }),
} as const satisfies Record<string, Failure | ((...facts: never[]) => Failure | undefined)>;
