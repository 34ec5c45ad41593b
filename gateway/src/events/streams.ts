import type { ServerResponse } from 'node:http';
import { type BeforeApplicationShutdown, Injectable, type OnModuleInit } from '@nestjs/common';
import type { ProjectEvent } from '#domain';
import { projectIdOf } from '#log';
import { Runtime } from '#service';
import { EventStream } from './event-stream.js';
import { History } from './history.js';

/** Often enough that proxies keep an idle stream open. */
const heartbeatMs = 15_000;

interface Audience {
  streams: Set<EventStream>;
  stopDeltas: () => void;
}

/** The open streams of this gateway. They share the process's one live feed, and one subscription per project. */
@Injectable()
export class Streams implements OnModuleInit, BeforeApplicationShutdown {
  private readonly audiences = new Map<string, Audience>();
  private heartbeat?: NodeJS.Timeout;
  private stopListening?: () => void;

  constructor(
    private readonly runtime: Runtime,
    private readonly history: History,
  ) {}

  onModuleInit(): void {
    this.stopListening = this.runtime.feed.listen(({ subject, events }) => {
      for (const stream of this.audiences.get(projectIdOf(subject) ?? '')?.streams ?? [])
        stream.live(events as ProjectEvent[]);
    });
    this.heartbeat = setInterval(
      () => this.all().forEach((stream) => stream.heartbeat()),
      heartbeatMs,
    ).unref();
  }

  beforeApplicationShutdown(): void {
    clearInterval(this.heartbeat);
    this.stopListening?.();
    this.closeAll();
  }

  closeAll(): void {
    for (const stream of this.all()) stream.close();
  }

  open(projectId: string, after: number, response: ServerResponse, omit?: string): void {
    if (response.destroyed) return;
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store',
      'X-Accel-Buffering': 'no',
    });
    response.write('retry: 1000\n\n');

    const stream = new EventStream(response, after, (seq) => this.history.after(projectId, seq), omit);
    const { streams, stopDeltas } = this.audienceOf(projectId);
    const { openStreams } = this.runtime.metrics;
    streams.add(stream);
    openStreams.inc();
    response.on('close', () => {
      openStreams.dec();
      streams.delete(stream);
      if (streams.size > 0) return;
      stopDeltas();
      this.audiences.delete(projectId);
    });
    stream.catchUp();
  }

  private audienceOf(projectId: string): Audience {
    const known = this.audiences.get(projectId);
    if (known) return known;
    const streams = new Set<EventStream>();
    const stopDeltas = this.runtime.deltas.listen(projectId, (delta) =>
      streams.forEach((stream) => stream.delta(delta)),
    );
    this.audiences.set(projectId, { streams, stopDeltas });
    return { streams, stopDeltas };
  }

  private all(): EventStream[] {
    return [...this.audiences.values()].flatMap(({ streams }) => [...streams]);
  }
}
