/** A call that changed nothing. The message tells a model how to recover. */
export class WorkspaceRefusal extends Error {}

/** What `attempt` gives, or `undefined` if it is refused. */
export function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof WorkspaceRefusal) return undefined;
    throw error;
  }
}
