import { Logger } from '@nestjs/common';

/** Undoes what was started, last first. A step that fails does not keep the others from running. */
export class Teardown {
  private readonly steps: (() => Promise<unknown>)[] = [];
  private running?: Promise<void>;

  add(step: () => Promise<unknown>): void {
    this.steps.push(step);
  }

  run(): Promise<void> {
    this.running ??= this.runSteps();
    return this.running;
  }

  private async runSteps(): Promise<void> {
    for (const step of this.steps.toReversed()) {
      await step().catch((error: unknown) => new Logger('launcher').warn(`While stopping: ${String(error)}`));
    }
  }
}
