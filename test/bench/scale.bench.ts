// A large install, on the embedded parts. It prints figures, and asserts no times. It needs Linux, for memory.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/client.js';
import { removeFolder, scratchFolder } from '../support/one-process.js';
import { range, readStream } from '../support/sse.js';
import { report, spread, timed } from './figures.js';
import { closeConnections, startModel, startMutirao } from './support/contenders.js';
import { copyProject } from './support/grow-log.js';

const eventsPerProject = 1_000;
const hour = 3_600_000;

let model, folder: string, server: Awaited<ReturnType<typeof startMutirao>>;
const projectIds: string[] = [];
const start = async () => (server = await startMutirao(model, undefined, { folder }));

/** Resident memory of a process and of all below it. */
function residentMb(pid: number | string): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  return children.reduce((sum, child) => sum + residentMb(child), own);
}
const memory = () => `${Math.round(residentMb(server.pid))} MB`;

beforeAll(async () => {
  [model, folder] = [await startModel(), await scratchFolder()];
  await start();
  const { turn, close } = await server.conversation();
  const [{ id }] = (await server.client.get('/api/projects')).body.projects;
  while ((await server.client.get(`/api/projects/${id}`)).body.seq < eventsPerProject) await turn();
  close();
  projectIds.push(id);
}, hour);

afterAll(async () => {
  closeConnections();
  await server.stop();
  await model.stop();
  await removeFolder(folder);
}, hour);

/** What the client asks for when a person opens a project. */
async function open(projectId: string) {
  const get = async (path: string) =>
    (await server.client.get(`/api/projects/${projectId}${path}`).expect(200)).body;
  const { sessions } = await get('');
  await Promise.all([
    get(`/sessions/${sessions[0].id}`),
    get('/artifacts'),
    get('/events?omit=transcript.appended'),
  ]);
}

test.each([100, 1_000])(
  '%d projects',
  async (count) => {
    await server.stop();
    projectIds.push(...(await copyProject(folder, projectIds[0], count - projectIds.length)));
    report(
      `${count} projects: projecting the new ones`,
      `${((await timed(start)) / 1000).toFixed(0)} s, ${memory()}`,
    );

    const starts = [];
    while (starts.length < 3) {
      await server.stop();
      starts.push(await timed(start));
    }
    await sleep(2_000);
    report(`${count} projects: a warm start`, `${spread(starts)}, ${memory()}`);

    const listing = [];
    while (listing.length < 10)
      listing.push(await timed(() => server.client.get('/api/projects').expect(200)));
    report(`${count} projects: listing them`, spread(listing));
    const opening = [];
    for (const index of range(0, 49)) opening.push(await timed(() => open(projectIds[index * (count / 50)])));
    report(`${count} projects: opening one for the first time`, spread(opening));
  },
  hour,
);

test(
  'a stream on each of 1,000 projects',
  async () => {
    const streams = [];
    for (const id of projectIds) {
      const { seq } = (await server.client.get(`/api/projects/${id}`)).body;
      streams.push(readStream(`${server.client.url}/api/projects/${id}/stream?after=${seq}`));
      await streams.at(-1).opened;
    }
    for (const id of projectIds)
      await server.client.send('patch', `/api/projects/${id}`, { name: 'Renamed' }).expect(200);
    await eventually(() => streams.every(({ messages }) => messages.length === 1));
    report('1,000 streams, each of which got its event', memory());
    for (const { close } of streams) close();
  },
  hour,
);

test(
  'eight sessions busy in one project',
  async () => {
    const sessions = await Promise.all(range(1, 8).map(() => server.conversation(undefined, projectIds[1])));
    const turns = sessions.map(() => 0);
    // Until one has had 60, which keeps the project under its limit of rules.
    await Promise.all(
      sessions.map(async ({ turn, close }, index) => {
        for (; Math.max(...turns) < 60; turns[index]++) await turn();
        close();
      }),
    );
    report('turns of each of eight sessions, when the first had 60', turns.join(', '));
  },
  hour,
);
