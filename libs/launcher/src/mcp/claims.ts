import { SetupError } from '#settings';
import type { Workbench } from './workbench.js';

export interface Claimed {
  claimId?: string;
  task?: { key: string; module: string; stories: string[] };
  counts: Record<string, number>;
}

/** The tasks that this process holds. It renews them while it lives, so those of a dead one return by themselves. */
export class Claims {
  private readonly held = new Map<string, Claimed>();
  private readonly renewing: NodeJS.Timeout;

  constructor(
    private readonly bench: Workbench,
    private readonly leaseSeconds: number,
  ) {
    this.renewing = setInterval(() => this.renewAll(), (leaseSeconds * 1000) / 3).unref();
  }

  /** A model that has lost its place asks again, and must not gather tasks that it will never do. */
  async next(featureId: string, client: string, another: boolean): Promise<Claimed> {
    for (const [key, claimed] of another ? [] : this.held) if (await this.renew(key)) return claimed;
    const claimed = await this.bench.post<Claimed>('/tasks/claim', {
      featureId,
      client,
      leaseSeconds: this.leaseSeconds,
    });
    if (claimed.task) this.held.set(claimed.task.key, claimed);
    return claimed;
  }

  async end(key: string, how: 'done' | 'release', fields: object): Promise<void> {
    const claimId = this.held.get(key)?.claimId;
    if (claimId === undefined)
      throw new SetupError(`You do not hold ${key}. Claim a task with claim_next_task.`);
    await this.bench.post(`/tasks/${key}/${how}`, { ...fields, claimId });
    this.held.delete(key);
  }

  async releaseAll(): Promise<void> {
    clearInterval(this.renewing);
    await Promise.allSettled(
      [...this.held.keys()].map((key) => this.end(key, 'release', { note: 'Its client closed.' })),
    );
  }

  private renewAll(): void {
    for (const key of this.held.keys()) void this.renew(key);
  }

  /** A claim that cannot be renewed is kept: the gateway may only be away, and it has the last word on the claim. */
  private renew(key: string): Promise<boolean> {
    const body = { claimId: this.held.get(key)?.claimId, leaseSeconds: this.leaseSeconds };
    return this.bench.post(`/tasks/${key}/renew`, body).then(
      () => true,
      () => false,
    );
  }
}
