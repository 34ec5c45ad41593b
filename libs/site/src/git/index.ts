export type { ChangelogEntry } from './changelog.js';
export { Git, WITHOUT_PERSONAL_SETTINGS } from './git.js';
export type { HookRunner } from './hooks.js';
export type { NewCommit } from './object-store.js';
export { isInScope } from './scope.js';
export { SiteRepository } from './site-repository.js';
export { Workspace } from './workspace/workspace.js';
export { WorkspaceRefusal } from './workspace/workspace-refusal.js';
