import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, LessThanOrEqual } from 'typeorm';
import { find, isArtifact, type Item, itemTypeOf, type Link, type Project, type ProjectEvent } from '#domain';
import { Schema } from '#projection';
import { Follower, Runtime } from '#service';
import { Problem } from '../http/problem.js';
import { catchUpMs } from '../projects/project-reader.js';
import { VersionRow } from './version-index.js';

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
  of({ id: projectId }: Project, { key, version }: Artifact): Promise<VersionRow[]> {
    return this.indexed(
      [{ projectId, key, version: LessThanOrEqual(version) }],
      (rows) => rows.at(-1)?.version === version,
    );
  }

  async at<T extends Item>(project: Project, item: T, version: number): Promise<T> {
    const [found = item] = await this.all(project, [{ item, version }]);
    return found;
  }

  /** In the order asked for. A commit that holds many of them is read once. */
  async all<T extends Item>(
    { id: projectId }: Project,
    wanted: { item: T; version: number }[],
  ): Promise<T[]> {
    const beyond = wanted.find(({ item, version }) => version > item.version)?.item;
    if (beyond) throw new Problem('artifact_not_found', `${beyond.key} has versions 1 to ${beyond.version}.`);

    const nameOf = ({ key, version }: Link) => `${key} ${version}`;
    const past = wanted.flatMap(({ item, version }) =>
      version === item.version ? [] : { projectId, key: item.key, version },
    );
    const rows =
      past.length === 0
        ? []
        : await this.indexed(past, ({ length }) => length === new Set(past.map(nameOf)).size);
    const events = new Map<string, ProjectEvent>();
    for (const streamSeq of new Set(rows.map((row) => row.streamSeq))) {
      const commit = await this.runtime.log.at<ProjectEvent>(streamSeq);
      for (const event of commit?.events.filter(isArtifact) ?? []) events.set(nameOf(event.payload), event);
    }
    return wanted.map(({ item, version }) => {
      const event = events.get(nameOf({ key: item.key, version }));
      return event
        ? ({
            ...event.payload,
            type: item.type,
            featureIds: item.featureIds,
            eventId: event.id,
            seq: event.seq,
          } as T)
        : item;
    });
  }

  private async indexed(
    where: FindOptionsWhere<VersionRow>[],
    isWhole: (rows: VersionRow[]) => boolean,
  ): Promise<VersionRow[]> {
    const look = () =>
      this.schema.rows.find(VersionRow, { where, order: { version: 'ASC' } }).catch(() => []);
    const rows = await look();
    if (isWhole(rows)) return rows;
    await this.follower.projector.reach(await this.runtime.log.lastStreamSeq(), catchUpMs);
    const caughtUp = await look();
    if (isWhole(caughtUp)) return caughtUp;
    throw new Problem(
      'not_ready',
      'The list of versions is being rebuilt, or its database is away. Try again shortly.',
    );
  }
}
