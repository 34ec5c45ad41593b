export { type Branches, withBranches } from './branches.js';
export { CodebaseFailure, declaredCodebase, gitSaid } from './failure.js';
export { destinationOf, shownRemote } from './destination.js';
export { baseOf, openRepository } from './repository.js';
export { Snapshot } from './snapshot.js';
export { Snapshots } from './snapshots.js';
export { likelyTokenFiles } from './token-files.js';
