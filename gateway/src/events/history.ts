import { Injectable } from '@nestjs/common';
import { MoreThan, LessThanOrEqual } from 'typeorm';
import type { ProjectEvent } from '#domain';
import { type Entry, type EventLog, projectSubject } from '#log';
import { promptly, Schema } from '#projection';
import { Runtime } from '#service';
import { CommitRow } from '../projects/read-model.js';

const indexPage = 1_000;
const pageBytes = 32 * 1024 * 1024;
/** Few enough that commits of the largest size stay within what NATS buffers for one client. */
const fetchedTogether = 5;

/** Reads a project's past events: by the index as far as it goes, then along the log itself. */
@Injectable()
export class History {
  private readonly log: EventLog;

  constructor(
    private readonly schema: Schema,
    { log }: Runtime,
  ) {
    this.log = log;
  }

  async *after(projectId: string, seq: number): AsyncGenerator<ProjectEvent> {
    for await (const { events } of this.commits(projectId, seq))
      yield* events.filter((event) => event.seq > seq);
  }

  async page(projectId: string, after: number, limit: number, omit?: string): Promise<ProjectEvent[]> {
    const events: ProjectEvent[] = [];
    let bytes = 0;
    for await (const commit of this.commits(projectId, after)) {
      for (const event of commit.events) if (event.seq > after && event.type !== omit) events.push(event);
      bytes += commit.bytes;
      if (events.length >= limit || (bytes > pageBytes && events.length > 0)) break;
    }
    return events.slice(0, limit);
  }

  private async *commits(projectId: string, after: number): AsyncGenerator<Entry<ProjectEvent>> {
    const [before] = await this.index({
      where: { projectId, lastSeq: LessThanOrEqual(after) },
      order: { lastSeq: 'DESC' },
      take: 1,
    });
    let last: Pick<Entry, 'lastSeq' | 'streamSeq'> = before ?? { lastSeq: 0, streamSeq: 0 };

    indexed: for (let rows: CommitRow[] | undefined; !rows || rows.length === indexPage;) {
      const lastSeq = MoreThan(Math.max(last.lastSeq, after));
      rows = await this.index({ where: { projectId, lastSeq }, order: { lastSeq: 'ASC' }, take: indexPage });
      for (let from = 0; from < rows.length; from += fetchedTogether) {
        const fetching = rows
          .slice(from, from + fetchedTogether)
          .map(({ streamSeq }) => this.log.at<ProjectEvent>(streamSeq));
        for (const entry of await Promise.all(fetching)) {
          // The index has a hole where its projection had to leave a commit out.
          if (entry?.firstSeq !== last.lastSeq + 1) break indexed;
          last = entry;
          yield entry;
        }
      }
    }
    yield* this.log.entriesOf<ProjectEvent>(projectSubject(projectId), last.streamSeq);
  }

  /** The index only saves time: without its database, the log is read from the start. */
  private index(options: Parameters<typeof this.schema.rows.find<CommitRow>>[1]): Promise<CommitRow[]> {
    return promptly(this.schema.rows.find(CommitRow, options)).catch(() => []);
  }
}
