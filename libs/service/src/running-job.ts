import type { JobSignal } from './definition.js';

/** A job while it runs on this replica. */
export class RunningJob {
  readonly signal: JobSignal;
  private readonly controller = new AbortController();
  private isSpared = false;
  private isDraining = false;

  constructor(
    subject: string,
    correlationId: string,
    /** It was owed as of this commit. */
    readonly streamSeq: number,
  ) {
    const sparing = this.sparing.bind(this);
    this.signal = Object.assign(this.controller.signal, { subject, correlationId, sparing });
  }

  abort(): void {
    this.controller.abort();
  }

  drain(): void {
    this.isDraining = true;
    if (!this.isSpared) this.abort();
  }

  private async sparing<T>(work: () => Promise<T>): Promise<T> {
    this.isSpared = true;
    try {
      return await work();
    } finally {
      this.isSpared = false;
      if (this.isDraining) this.abort();
    }
  }
}
