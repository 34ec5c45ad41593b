import { LRUCache } from 'lru-cache';
import type { Destination } from '#domain';
import type { Codebase } from '#settings';
import { destinationOf } from './destination.js';
import { asUnreadable, declaredCodebase } from './failure.js';
import { baseOf, openRepository } from './repository.js';
import { Snapshot } from './snapshot.js';

/** Opens the declared codebases, and keeps the paths of the commits last read. */
export class Snapshots {
  private readonly recent = new LRUCache<string, Snapshot>({ max: 4 });

  constructor(private readonly codebases: Codebase[]) {}

  /** At the pinned commit. With none, or one that the repository has dropped, at the tip of its branch. */
  async open(id: string, pinned?: string): Promise<Snapshot> {
    const codebase = declaredCodebase(this.codebases, id);
    const local = await openRepository(codebase);
    const kept = pinned && (await local.objects.resolve(`${pinned}^{commit}`));
    const commit = kept ?? (await baseOf(codebase, local)).commit;
    const key = `${id} ${commit}`;
    const snapshot = this.recent.get(key) ?? (await Snapshot.open(id, local, commit).catch(asUnreadable(id)));
    this.recent.set(key, snapshot);
    return snapshot;
  }

  /** Where a plan proposed now would be delivered. */
  async destination(id: string): Promise<Destination> {
    const codebase = declaredCodebase(this.codebases, id);
    return destinationOf(codebase, await openRepository(codebase)).catch(asUnreadable(id));
  }
}
