import { setMaxListeners } from 'node:events';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { roles } from '#domain';
import { type Entry, EventLog } from '#log';
import { report } from '../bench/figures.js';
import { deploy, type Deployment } from '../cluster/deployment.js';
import { eventually } from '../support/client.js';
import { checkLog, groupBy, type Violation } from './check-log.js';
import { checkProjections } from './check-projections.js';
import { everyKind, inflict, type Kind, planFaults } from './faults.js';
import { copyPackage, type Mutation } from './package-copy.js';
import { People, unhurriedModel } from './people.js';
import { seeded } from './random.js';

export interface Round {
  seed: string;
  faults: number;
  /** At least: people go on for as long as the faults do. */
  pipelines: number;
  people: number;
  /** People begin nothing, and repeat no request, after this long. */
  seconds: number;
  deck?: Kind[];
  replyMs?: number;
  mutation?: Mutation;
  /** Where the services' logs and NATS's files are copied to, for study. */
  keepIn?: string;
}

export const replicated = ['gateway', 'acceptance', ...Object.keys(roles)];

export async function playRound(round: Round): Promise<Violation[]> {
  const deployment = await deploy({
    script: unhurriedModel(seeded(`model ${round.seed}`), round.replyMs),
    natsNodes: 3,
    packageIn: (folder) => copyPackage(folder, round.mutation),
  });
  try {
    await Promise.all([...replicated, ...replicated, 'repository'].map((name) => deployment.add(name)));
    const people = await work(deployment, round);
    const entries = await wholeLog(deployment);
    report('commits', `${entries.length}`);
    report('tickets put back', `${ticketsPutBackIn(deployment)}`);
    return [
      ...checkLog(entries, people),
      ...crashesIn(deployment),
      // A broken log is no measure for projections.
      ...(round.mutation ? [] : await checkProjections(deployment, entries)),
    ];
  } finally {
    if (round.keepIn) await keep(deployment, round.keepIn);
    await deployment.remove();
  }
}

async function work(deployment: Deployment, round: Round): Promise<People> {
  const { seed, deck = everyKind } = round;
  const began = performance.now();
  const givingUp = new AbortController();
  const patience = givingUp.signal;
  setTimeout(() => givingUp.abort(), round.seconds * 1000).unref();
  setMaxListeners(0, patience);
  const gateways = deployment.replicasOf('gateway').map(({ url }) => url);
  const people = new People(gateways, seeded(`people ${seed}`), patience);
  const faults = planFaults(deployment, deck, round.faults, seeded(`faults ${seed}`));

  let isCalm = false;
  const working = people.work(round.people, () => !isCalm || people.begun < round.pipelines);
  // Spread over the pipelines, so that none is spared.
  await inflict(faults, async (index) => {
    await sleep(500);
    while (people.begun < (index * round.pipelines) / faults.length && !patience.aborted) await sleep(50);
    if (index % 25 === 24) report('so far', `${index} faults, ${people.begun} pipelines`);
  }).catch((error: unknown) => {
    givingUp.abort();
    throw error;
  });
  isCalm = true;
  await working;

  const kinds = groupBy(faults, ({ action, of }) => `${action} ${of}`);
  report('seed', seed);
  report(
    'faults',
    `${faults.length} (${[...kinds].map(([kind, all]) => `${all.length} ${kind}`).join(', ')})`,
  );
  report(
    'pipelines finished',
    `${people.pipelines.filter(({ isDone }) => isDone).length} of ${people.begun}`,
  );
  report('answers', `${people.told.length}, after these setbacks: ${JSON.stringify(people.setbacks)}`);
  report('streams opened', `${people.pipelines.reduce((sum, { reader }) => sum + reader.connections, 0)}`);
  report('seconds of work', `${Math.round((performance.now() - began) / 1000)}`);
  return people;
}

/** Once the services have no ticket left, or have had long enough. The checker says what is then undone. */
export async function wholeLog(deployment: Deployment): Promise<Entry[]> {
  const bus = await deployment.connect();
  const isSettled = async () => (await bus.manager.streams.info('MUTIRAO_WORK')).state.messages === 0;
  await eventually(isSettled, 'an empty work queue', 20_000).catch(() => report('work queue', 'not empty'));

  const log = await EventLog.open(bus);
  const [entries, last] = [[] as Entry[], await log.lastStreamSeq()];
  for await (const entry of log.follow(0, new AbortController().signal)) {
    entries.push(entry);
    if (entry.streamSeq >= last) break;
  }
  return entries;
}

const ticketsPutBackIn = ({ replicas }: Deployment): number =>
  replicas.flatMap(({ runs }) => runs.flatMap(({ stdout }) => stdout.match(/had lost the ticket/g) ?? []))
    .length;

const crashesIn = ({ replicas }: Deployment): Violation[] =>
  replicas.flatMap(({ name, crashes }) =>
    crashes.map((said) => ({ rule: 'crash', detail: `${name}: ${said}` }) as const),
  );

async function keep({ folder, replicas }: Deployment, destination: string): Promise<void> {
  await cp(join(folder, 'nats'), join(destination, 'nats'), { recursive: true }).catch(console.warn);
  for (const [index, { name, runs }] of replicas.entries())
    await writeFile(
      join(destination, `${name}-${index}.log`),
      runs.map((run) => run.stdout + run.stderr),
    );
}
