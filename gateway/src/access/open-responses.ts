import type { ServerResponse } from 'node:http';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Access, type AccessState } from '#access';
import { accessSubject } from '#log';
import { Runtime } from '#service';

/** For a cookie that expires, and in case the live feed is behind. */
const recheckMs = 5_000;

type IsAllowed = (state: AccessState) => boolean;

/** The reads that the guard let through and that have not ended. Each is cut once it would be refused. */
@Injectable()
export class OpenResponses implements OnModuleInit, OnModuleDestroy {
  private readonly open = new Map<ServerResponse, IsAllowed>();
  private timer?: NodeJS.Timeout;
  private stopListening?: () => void;

  constructor(
    private readonly access: Access,
    private readonly runtime: Runtime,
  ) {}

  onModuleInit(): void {
    this.stopListening = this.runtime.feed.listen(
      ({ subject }) => subject === accessSubject && this.recheck(),
    );
    this.timer = setInterval(() => this.open.size > 0 && this.recheck(), recheckMs).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
    this.stopListening?.();
  }

  /** `seq` is that of the state which it was judged on. A revocation may have been read since. */
  watch(response: ServerResponse, seq: number, isAllowed: IsAllowed): void {
    const { latest } = this.access;
    if (latest.seq > seq && !isAllowed(latest.state)) response.destroy();
    if (response.destroyed) return;
    this.open.set(response, isAllowed);
    response.on('close', () => this.open.delete(response));
  }

  private recheck(): void {
    this.access.read().then(
      () => {
        for (const [response, isAllowed] of this.open)
          if (!isAllowed(this.access.latest.state)) response.destroy();
      },
      // While the log is away nobody can be revoked, and the timer asks again.
      () => undefined,
    );
  }
}
