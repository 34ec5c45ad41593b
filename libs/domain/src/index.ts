export * from './commands.js';
export * from './decision.js';
export * from './flow.js';
export * from './limits.js';
export * from './text.js';

export * from './events/artifacts.js';
export * from './events/catalogue.js';
export * from './events/change.js';
export * from './events/conversation.js';
export * from './events/design-tokens.js';
export * from './events/progress.js';
export * from './events/repository.js';

export { type Change, changesOf, openChange } from './state/apply-change.js';
export type { Inquiry } from './state/apply-progress.js';
export * from './state/evolve.js';
export * from './state/project.js';
export * from './state/status.js';
export type { TurnProgress } from './state/turn-progress.js';

export * from './items/change.js';
export * from './items/coverage.js';
export * from './items/graph.js';
export * from './items/merge.js';
export * from './items/queries.js';
export * from './items/stories.js';

export * from './change/apply.js';
export * from './change/edits.js';
export * from './change/steps.js';
export * from './change/trace.js';
export * from './change/work.js';

export * from './progress/claims.js';
export * from './progress/follow-ups.js';
export * from './progress/inquiries.js';
export * from './progress/status.js';

export * from './rules/actions.js';
export * from './rules/codebases.js';
export * from './rules/comments.js';
export * from './rules/design-tokens.js';
export * from './rules/handoffs.js';
export * from './rules/implicit-acceptance.js';
export * from './rules/messages.js';
export * from './rules/projects.js';
export * from './rules/readiness.js';
export * from './rules/sessions.js';
export * from './rules/turns.js';
export * from './rules/pages.js';

export * from './sites/commands.js';
export * from './sites/events.js';
export * from './sites/evolve.js';
export * from './sites/qa.js';
export * from './sites/state.js';
export * from './sites/tasks.js';
