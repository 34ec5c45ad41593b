import { Injectable } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { find, isArtifact, type Item, itemTypeOf, type Project, type ProjectEvent } from '#domain';
import { Schema } from '#projection';
import { Follower, Runtime } from '#service';
import { Problem } from '../http/problem.js';
import { VersionRow } from './version-index.js';

const catchUpMs = 10_000;

export const artifactTypes = Object.values(itemTypeOf);

/** An item that has events of its own. Screens, modules and tasks change with the artifact that lists them. */
export type Artifact = Item<(typeof artifactTypes)[number]>;

export function artifactByKey(project: Project, key: string): Artifact {
  const item = find(project.items, key);
  if (item && artifactTypes.some((type) => type === item.type)) return item as Artifact;
  throw new Problem(
    'artifact_not_found',
    'This project has no such artifact. Use a key such as ST-1 or MAP.',
  );
}

/** Finds the past of an item by the index, and reads from the log only the commit that is asked for. */
@Injectable()
export class Versions {
  constructor(
    private readonly schema: Schema,
    private readonly follower: Follower,
    private readonly runtime: Runtime,
  ) {}

  /** Oldest first, and always up to the item as given, so that a client reads its own writes. */
  async of(project: Project, item: Artifact): Promise<VersionRow[]> {
    const indexed = await this.indexed(project, item);
    if (indexed) return indexed;
    await this.follower.projector.reach(await this.runtime.log.lastStreamSeq(), catchUpMs);
    const caughtUp = await this.indexed(project, item);
    if (caughtUp) return caughtUp;
    throw new Problem(
      'not_ready',
      'The list of versions is being rebuilt, or its database is away. Try again shortly.',
    );
  }

  async at<T extends Artifact>(project: Project, item: T, version: number): Promise<T> {
    if (version === item.version) return item;
    const row = (await this.of(project, item)).find((candidate) => candidate.version === version);
    const commit = row && (await this.runtime.log.at<ProjectEvent>(row.streamSeq));
    const event = commit?.events.filter(isArtifact).find(({ id }) => id === row?.eventId);
    if (!event) throw new Problem('artifact_not_found', `${item.key} has versions 1 to ${item.version}.`);
    const { type, featureIds, substances } = item;
    return { ...event.payload, type, featureIds, substances, eventId: event.id, seq: event.seq } as T;
  }

  private async indexed({ id }: Project, { key, version }: Artifact): Promise<VersionRow[] | undefined> {
    const rows = await this.schema.rows
      .find(VersionRow, {
        where: { projectId: id, key, version: LessThanOrEqual(version) },
        order: { version: 'ASC' },
      })
      .catch(() => []);
    return rows.at(-1)?.version === version ? rows : undefined;
  }
}
