import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Script } from '#scripted-model';
import { Cast } from '../support/cast.js';
import { ownerToken } from '../support/client.js';
import { idea } from '../support/small-product.js';
import type { Random } from './random.js';
import { Reader } from './reader.js';

/** The last word that a client had on one command. */
export interface Told {
  /** Its Idempotency-Key, and its X-Request-Id. */
  key: string;
  path: string;
  /** The type of event that it records, if it must record one. */
  records?: string;
  status: number;
  body: any;
}

/** Slow enough for faults to find calls in flight. */
export function unhurriedModel(random: Random, replyMs?: number): Script {
  const { script } = new Cast();
  return async (request) => sleep(replyMs ?? random.between(50, 500)).then(() => script(request));
}

const ofType = (events: any[], type: string) => events.filter((event) => event.type === type);

/** People who take ideas to approved plans through any gateway, and remember all that they are told. */
export class People {
  readonly told: Told[] = [];
  readonly pipelines: { projectId: string; reader: Reader; isDone: boolean }[] = [];
  /** Why a pipeline could not go on. */
  readonly complaints: string[] = [];
  /** Answers that made someone try again, by their code. */
  readonly setbacks: Record<string, number> = {};
  begun = 0;

  constructor(
    private readonly gateways: string[],
    private readonly random: Random,
    private readonly patience: AbortSignal,
  ) {}

  async work(people: number, goOn: () => boolean): Promise<void> {
    const person = async () => {
      while (goOn() && !this.patience.aborted) {
        const name = `Pipeline ${++this.begun}`;
        await this.pipeline(name).catch((error: unknown) =>
          this.complaints.push(`${name}: ${String(error)}`),
        );
      }
    };
    await Promise.all(Array.from({ length: people }, person));
  }

  private async pipeline(name: string): Promise<void> {
    const { id: projectId } = await this.command('/api/projects', 'project.created', { name });
    const project = `/api/projects/${projectId}`;
    const reader = new Reader(() => `${this.random.oneOf(this.gateways)}${project}/stream`);
    const pipeline = { projectId, reader, isDone: false };
    this.pipelines.push(pipeline);
    try {
      const { id } = await this.command(`${project}/sessions`, 'session.opened');
      await this.converse(`${project}/sessions/${id}`, reader);
      await this.decide(`${project}/sessions/${id}`, reader);
      pipeline.isDone = true;
    } catch (error) {
      throw new Error(`${projectId}, after ${reader.events.at(-1)?.type}: ${String(error)}`, {
        cause: error,
      });
    } finally {
      reader.close();
    }
  }

  private async converse(session: string, reader: Reader): Promise<void> {
    const say = (text: string) =>
      this.command(`${session}/agents/criativo/messages`, 'chat.message', { text });
    const answered = ({ id }: { id: string }) =>
      reader.until((events) => {
        const turn = ofType(events, 'turn.started').find(({ payload }) => payload.promptIds.includes(id));
        return ofType(events, 'turn.ended').find(({ payload }) => payload.turnId === turn?.payload.turnId);
      });

    const greeting = await say('Hello');
    // Stop finds the turn running, or over. Its repeat must leave the next turn alone either way.
    const stop = { key: randomUUID(), path: `${session}/agents/criativo/cancel` };
    await sleep(this.random.between(0, 600));
    await this.send(stop);
    await answered(greeting);
    await say(idea);
    await this.send(stop);
    await answered(await say('Is anything missing?'));
    await this.doubleClick(`${session}/readiness`, 'necessity.validated');
  }

  private async decide(session: string, reader: Reader): Promise<void> {
    const first = async (type: string, matches: (payload: any) => boolean = () => true) =>
      (await reader.until((all) => ofType(all, type).find((event) => matches(event.payload)))).payload;
    const accept = async (from: string, to: string) => {
      const offer = await first('handoff.offered', (it) => it.fromAgent === from && it.toAgent === to);
      await this.doubleClick(`${session}/handoffs/${offer.handoffId}/accept`, 'handoff.accepted');
    };

    await accept('criativo', 'ux-designer');
    await accept('po', 'arquiteto');
    await first('turn.ended', ({ agent }) => agent === 'ux-designer');
    await accept('arquiteto', 'dev-lead');
    const { actionId } = await first('proposed_action.created');
    await this.doubleClick(`${session}/actions/${actionId}/approve`, 'proposed_action.approved');
    await first('proposed_action.executed');
  }

  /** Sometimes twice at once with the one key, as when a retry overtakes the request. */
  private async command(path: string, records: string, body?: object) {
    const command = { key: randomUUID(), path, records };
    const copies = this.random.oneOf([1, 1, 2]);
    const [told] = await Promise.all(Array.from({ length: copies }, () => this.send(command, body)));
    if (told.status >= 300) throw new Error(`${path} gave ${JSON.stringify(told.body)}`);
    return told.body;
  }

  /** Two commands at once, with different keys, of which just one may succeed. */
  private async doubleClick(path: string, records: string): Promise<void> {
    const told = await Promise.all([1, 2].map(() => this.send({ key: randomUUID(), path, records })));
    if (told.filter(({ status }) => status < 300).length !== 1)
      throw new Error(`two clicks on ${path} gave ${JSON.stringify(told.map(({ body }) => body))}`);
  }

  /** Repeats the request, with its key, until it has a definite answer. */
  private async send(command: Pick<Told, 'key' | 'path' | 'records'>, body: object = {}): Promise<Told> {
    const { key, path } = command;
    const headers = { Authorization: `Bearer ${ownerToken}`, 'Idempotency-Key': key, 'X-Request-Id': key };
    for (;;) {
      const options = {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(20_000),
      };
      const answer = await fetch(this.random.oneOf(this.gateways) + path, options)
        .then(async (reply) => ({ status: reply.status, body: JSON.parse((await reply.text()) || '{}') }))
        .catch(() => ({ status: 0, body: { code: 'no_connection' } }));
      if (![0, 429, 503, 504].includes(answer.status)) {
        this.told.push({ ...command, ...answer });
        return this.told.at(-1);
      }
      this.setbacks[answer.body.code] = (this.setbacks[answer.body.code] ?? 0) + 1;
      await sleep(250, undefined, { signal: this.patience });
    }
  }
}
