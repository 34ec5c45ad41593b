export * from './bus.js';
export {
  accessSubject,
  type Commit,
  type Entry,
  type Position,
  projectIdOf,
  projectSubject,
  siteIdOf,
  siteSubject,
  start,
  UnreadableCommit,
} from './commit.js';
export * from './deltas.js';
export * from './event-log.js';
export type { Fold, Folded } from './fold.js';
export * from './live-feed.js';
export * from './objects.js';
export * from './store.js';
export { LogUnavailable, StaleAnswer } from './streams.js';
export * from './work-queue.js';
export * from './turn-taking.js';
