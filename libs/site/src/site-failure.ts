/** Why a task cannot go on, in a sentence that says what to do. Any other error is a fault of Mutirão's own. */
export class SiteFailure extends Error {
  constructor(
    readonly reason: string,
    message: string,
    /** The output of the command that failed. */
    readonly log?: string,
  ) {
    super(message);
  }
}
