// Mutirão beside LangGraph and the bare SDK, interleaved. It prints figures, and asserts no times.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../support/postgres.js';
import { range } from '../support/sse.js';
import { between, median, report, timed } from './figures.js';
import { closeConnections, startModel, startMutirao, startPeer } from './support/contenders.js';

const rounds = Number(process.env.ROUNDS ?? 7);
const warmUpRounds = 2;
const hour = 3_600_000;

let model, postgres;
const contenders: Record<string, any> = {};
const [ours, peer] = ['Mutirão', 'LangGraph'];

beforeAll(async () => {
  [model, postgres] = [await startModel(), await startPostgres()];
  const database = async (name: string) => {
    await postgres.query(`CREATE DATABASE ${name}`);
    return postgres.url.replace(/\w+$/, name);
  };
  contenders[ours] = await startMutirao(model, await database('mutirao'));
  contenders[peer] = await startPeer('langgraph', model, await database('langgraph'));
  contenders['Mutirão, embedded Postgres'] = await startMutirao(model);
  contenders['the SDK alone'] = await startPeer('bare-sdk', model);
}, hour);

afterAll(async () => {
  closeConnections();
  for (const each of [...Object.values(contenders), model]) await each.stop();
  await postgres.remove();
});

/** Each round takes the contenders in another order, so that none always follows the same one. */
async function interleaved(count: number, measure: (contender: any, name: string) => Promise<number>) {
  const names = Object.keys(contenders);
  const figures = Object.fromEntries(names.map((name) => [name, [] as number[]]));
  for (const round of range(1, count)) {
    const order = [...names.slice(round % names.length), ...names.slice(0, round % names.length)];
    for (const name of order) figures[name].push(await measure(contenders[name], name));
  }
  return figures;
}

function compare(what: string, figures: Record<string, number[]>) {
  for (const [name, values] of Object.entries(figures)) report(`${what}, ${name}`, between(values));
  report(`${what}, ${ours} over ${peer}`, (median(figures[ours]) / median(figures[peer])).toFixed(2));
}

test(
  '32 conversations of 10 turns',
  async () => {
    const turnsPerSecond = async (contender) => {
      const talks = await Promise.all(range(1, 32).map(() => contender.conversation()));
      await contender.caughtUp();
      const ms = await timed(async () => {
        await Promise.all(
          talks.map(async ({ turn }) => {
            for (let count = 0; count < 10; count++) await turn();
          }),
        );
        await contender.caughtUp();
      });
      for (const { close } of talks) close();
      return 320_000 / ms;
    };
    await interleaved(warmUpRounds, turnsPerSecond);
    compare('turns a second', await interleaved(rounds, turnsPerSecond));
  },
  hour,
);

const folderBytes = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );

/** The database without its WAL and, for Mutirão, the files of NATS. */
async function storedBytes(name: string): Promise<number> {
  const database = { [ours]: 'mutirao', [peer]: 'langgraph' }[name];
  if (!database) return 0;
  const [{ bytes }] = await postgres.query(`SELECT pg_database_size('${database}') AS bytes`);
  return Number(bytes) + (name === ours ? folderBytes(contenders[ours].logFolder) : 0);
}

test(
  'one conversation of 100 turns',
  async () => {
    const early: Record<string, number[]> = {};
    const stored: Record<string, number[]> = {};
    const late = await interleaved(Math.ceil(rounds / 2), async (contender, name) => {
      const before = await storedBytes(name);
      const { turn, close } = await contender.conversation();
      const times = [];
      while (times.length < 100) times.push(await timed(turn));
      await contender.caughtUp();
      if (before > 0) (stored[name] ??= []).push(((await storedBytes(name)) - before) / 1e6);
      while (times.length < 104) times.push(await timed(turn));
      close();
      await contender.caughtUp();
      (early[name] ??= []).push(median(times.slice(5, 14)));
      return median(times.slice(95));
    });
    compare('ms for turn 10', early);
    compare('ms for turn 100', late);
    compare('MB stored by 100 turns', stored);
  },
  hour,
);
