import { Worker } from 'node:worker_threads';
import { packagePath } from '#settings';
import type { Answer, Question } from './worker.js';

/** The first answer waits for the database to be created, or recovered. */
const longestBootMs = 120_000;

/** PGlite's one session, on a thread of its own so that no query holds up a request. Answers come in order. */
export class EmbeddedSession {
  private readonly worker: Worker;
  private readonly waiting: ((answer: Answer) => void)[] = [];
  private failure?: Answer;
  private hasBooted = false;

  constructor(
    directory: string,
    private readonly stallMs: number,
  ) {
    // A thread runs built code, also when the caller runs from source.
    const script = packagePath('dist', 'libs', 'projection', 'src', 'embedded', 'worker.js');
    this.worker = new Worker(script, { workerData: directory, env: {}, execArgv: [] });
    this.worker.on('message', (answer: Answer) => this.waiting.shift()?.(answer));
    this.worker.on('error', (error) => this.fail(error.message));
    this.worker.on('exit', () => this.fail('The embedded database has stopped'));
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  query(sql: string, parameters?: unknown[]) {
    return this.ask({ sql, parameters });
  }

  async close(): Promise<void> {
    await this.ask('close').catch(() => undefined);
    await this.worker.terminate();
  }

  private async ask(question: Question) {
    // Where Postgres would panic, as on a full disk, PGlite never answers again.
    const stalled = setTimeout(
      () => this.fail('The embedded database stopped answering. Its disk may be full'),
      this.hasBooted ? this.stallMs : longestBootMs,
    );
    const answer =
      this.failure ??
      (await new Promise<Answer>((resolve) => {
        this.waiting.push(resolve);
        this.worker.postMessage(question);
      }));
    clearTimeout(stalled);
    this.hasBooted = true;
    if ('error' in answer) throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
    return answer.result;
  }

  private fail(message: string): void {
    this.failure ??= { error: { message } };
    for (const resolve of this.waiting.splice(0)) resolve(this.failure);
    void this.worker.terminate();
  }
}
