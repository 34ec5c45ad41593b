import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Link, Project } from '#domain';
import { difference, partChange } from '../artifacts/difference.js';
import { type Artifact, artifactByKey, artifactTypes, Versions } from '../artifacts/versions.js';
import { view } from '../http/openapi.js';

const itemsPerPage = 100;

export const differenceView = view(
  'Difference',
  z.object({
    since: z
      .int()
      .optional()
      .describe('On a card: the version that was last accepted. Without one, nothing is listed'),
    total: z.int().describe(`How many artifacts differ. A page holds ${itemsPerPage}`),
    items: z.array(
      z.object({
        key: z.string(),
        type: z.enum(artifactTypes),
        title: z.string().optional(),
        from: z.int().describe('0 for one that is new'),
        to: z.int(),
        changes: z.array(partChange),
      }),
    ),
  }),
);
type Difference = z.infer<typeof differenceView>;

type Span = [key: string, versions: { from: number; to: number }];

/** One difference over many artifacts. */
@Injectable()
export class Differences {
  constructor(private readonly versions: Versions) {}

  async over(project: Project, spans: Span[], offset: number): Promise<Difference> {
    const page = spans
      .slice(offset, offset + itemsPerPage)
      .map(([key, span]) => ({ item: artifactByKey(project, key), ...span }));
    const wanted = page.flatMap(({ item, from, to }) =>
      [from, to].flatMap((version) => (version > 0 ? { item, version } : [])),
    );
    const found = new Map(
      (await this.versions.all(project, wanted)).map((item) => [`${item.key} ${item.version}`, item]),
    );
    const items = page.map(({ item: current, from, to }) => {
      const { key, type } = current;
      const after = found.get(`${key} ${to}`) ?? current;
      return {
        key,
        type,
        title: 'title' in after ? after.title : undefined,
        from,
        to,
        changes: difference(found.get(`${key} ${from}`), after),
      };
    });
    return { total: spans.length, items };
  }

  /** Between two versions of what a card offers, with the rules or stories that it stands for. */
  async since(
    project: Project,
    offered: Link | undefined,
    since: number | undefined,
    offset: number,
  ): Promise<Difference> {
    if (!offered || since === undefined) return { total: 0, items: [] };
    const item = artifactByKey(project, offered.key);
    const [before, after] = await this.versions.all(
      project,
      [since, offered.version].map((version) => ({ item, version })),
    );
    const [older, newer] = [membersOf(before), membersOf(after)];
    const members = [...new Set([...newer.keys(), ...older.keys()])].map((key): Span => {
      // What it no longer lists was withdrawn, and shows as that.
      return [key, { from: older.get(key) ?? 0, to: newer.get(key) ?? project.items[key]?.version ?? 0 }];
    });
    const spans: Span[] = [[item.key, { from: since, to: offered.version }], ...members];
    return {
      since,
      ...(await this.over(
        project,
        spans.filter(([, { from, to }]) => from !== to),
        offset,
      )),
    };
  }
}

function membersOf(artifact: Artifact | undefined): Map<string, number> {
  const members =
    artifact?.type === 'backlog'
      ? [...artifact.epics, ...artifact.stories]
      : artifact?.type === 'brief'
        ? artifact.links
        : [];
  return new Map(members.map(({ key, version }) => [key, version]));
}
