import { setTimeout as sleep } from 'node:timers/promises';
import type { Deployment } from '../cluster/deployment.js';
import type { Random } from './random.js';

export interface Kind {
  action: 'kill' | 'pause' | 'drain';
  /** `service` is any of them. */
  of: string;
  ms?: number;
  /** Keeps the service's other replica unharmed, and lets this one work for so long before its next fault. */
  restMs?: number;
}

interface Target {
  name: string;
  signal(signal: NodeJS.Signals): Promise<unknown>;
  start(): Promise<unknown>;
  untilHealthy?(): Promise<unknown>;
}

const times = (count: number, kind: Kind) => Array<Kind>(count).fill(kind);

/** Dealt like cards, so that even a round of twelve has every kind. */
export const everyKind: Kind[] = [
  ...times(4, { action: 'kill', of: 'service' }),
  ...times(3, { action: 'pause', of: 'service' }),
  { action: 'drain', of: 'service' },
  { action: 'kill', of: 'nats' },
  { action: 'pause', of: 'nats' },
  { action: 'kill', of: 'postgres' },
  { action: 'pause', of: 'postgres' },
];

const mostAtOnce = 3;

/** The seed decides what is struck, in what order and for how long. What it is doing just then is up to the machine. */
export function planFaults(deployment: Deployment, deck: Kind[], count: number, random: Random) {
  const { nats, postgres, replicas, replicasOf } = deployment;
  const groups: Record<string, Target[]> = {
    service: [...replicas],
    nats: nats.nodes,
    postgres: [{ ...postgres, name: 'postgres' }],
  };
  const kinds: Kind[] = [];
  while (kinds.length < count) kinds.push(...random.shuffled(deck));
  return kinds.slice(0, count).map(({ action, of, ms, restMs }) => ({
    action,
    of,
    restMs,
    target: random.oneOf<Target>(groups[of] ?? replicasOf(of)),
    // Many pauses outlast the 5 s after which another replica takes a turn over.
    ms: ms ?? (action === 'pause' ? random.between(1_000, 9_000) : random.between(0, 2_000)),
  }));
}

type Fault = ReturnType<typeof planFaults>[number];

/** Faults overlap, but never on two NATS nodes, without which the cluster promises nothing. */
export async function inflict(faults: Fault[], untilDue: (index: number) => Promise<unknown>) {
  const active = new Map<unknown, Promise<unknown>>();
  for (const [index, fault] of faults.entries()) {
    await untilDue(index);
    const victim = fault.of === 'nats' || fault.restMs ? fault.of : fault.target;
    while (active.has(victim) || active.size >= mostAtOnce) await Promise.race(active.values());
    const healed = strike(fault).then(() => active.delete(victim));
    healed.catch(() => undefined); // It stays in the map, and fails the next wait.
    active.set(victim, healed);
  }
  await Promise.all(active.values());
}

async function strike({ action, target, ms, restMs = 0 }: Fault): Promise<void> {
  await target.signal(({ kill: 'SIGKILL', pause: 'SIGSTOP', drain: 'SIGTERM' } as const)[action]);
  await sleep(ms);
  await (action === 'pause' ? target.signal('SIGCONT') : target.start());
  await target.untilHealthy?.();
  await sleep(restMs);
}
