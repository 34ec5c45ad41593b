import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { readNatsAddress } from '#launcher';
import { connectBus, connectionOptions } from '#log';
import { held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { useServer } from '../support/own-process.js';
import { range } from '../support/sse.js';
import { edit, finish, gitIn, heading, reply, studio, type TestSite, withoutBrowser } from './studio.js';

const { designer, site, prepare } = studio(() => server.client);
const server = useServer({ script: designer.script, prepare, env: withoutBrowser });
const { start } = server;

/** A shell command that says it has begun, and waits while the test holds its gate shut. */
const atGate = ({ root }: TestSite) =>
  `if test -e '${root}.shut'; then touch '${root}.waiting'; while test -e '${root}.shut'; do sleep 0.05; done; fi`;
const copy = 'mkdir -p dist && cp -r style.css media menu.html dist/';
const next = reply(edit('menu.html', '</main>', '<p>Next</p></main>'), finish());

const beforeReply = site();
const afterEdit = site();
const gated = {
  building: site({
    files: { '.gitignore': 'dist' },
    entry: (made) => ({ sandbox: false, build: `${copy}; ${atGate(made)}; cp index.html dist/` }),
  }),
  inHook: site({ entry: (made) => made.hook('pre-commit', atGate(made)).then(() => ({ sandbox: false })) }),
  pushing: site({
    async entry(made) {
      made.git('clone', '--bare', '.', `${made.root}.git`);
      await made.hook('pre-receive', atGate(made), `${made.root}.git`);
      return { remote: `${made.root}.git`, branch: 'main' };
    },
  }),
  deploying: site({ entry: (made) => ({ sandbox: false, publish: atGate(made) }) }),
};
const steps = ['task.started', 'task.prepared', 'task.finished', 'task.committing', 'task.committed'];
const atEvent = steps.map(() => site());
const watched = site({
  files: Object.fromEntries(range(1, 200).map((index) => [`media/${index}.txt`, 'x'])),
});

async function expectOneCommitEach(theirs: TestSite, ids: string[]) {
  const rows = [await theirs.settled(ids[0]), await theirs.settled(ids[1])];
  const repository = existsSync(`${theirs.root}.git`) ? `${theirs.root}.git` : theirs.root;
  expect(rows.map(({ status, message }) => message ?? status)).toEqual(['published', 'published']);
  expect(
    gitIn(repository, 'log', 'main', '--reverse', '--format=%H', '--grep=Mutirao-Task').split('\n'),
  ).toEqual(rows.map(({ commit }) => commit));
  expect([theirs.git('status', '--porcelain'), await theirs.page()]).toEqual([
    '',
    expect.stringContaining('Survived'),
  ]);
}

it('survives kill -9 in a model call, a build, a hook, a push and a deploy', async () => {
  const [first, second] = [held(heading('Survived')), held(reply(finish()))];
  const plays = new Map([
    [beforeReply, [first.line]],
    [afterEdit, [reply(edit('index.html', 'Bread, every morning', 'Survived')), second.line]],
    ...Object.values(gated).map((theirs): any => [theirs, [heading('Survived')]]),
  ]);
  await eventually(async () => (await gated.building.live()).ok);
  for (const { root } of Object.values(gated)) writeFileSync(`${root}.shut`, '');
  const tasks = new Map();
  for (const [theirs, lines] of plays)
    tasks.set(theirs, [await theirs.queue(lines as any), await theirs.queue([next])]);
  await eventually(
    () =>
      first.request &&
      second.request &&
      Object.values(gated).every(({ root }) => existsSync(`${root}.waiting`)),
  );
  expect(await gated.building.page()).toContain('Bread, every morning');

  await server.killEverything();
  for (const { root } of Object.values(gated)) rmSync(`${root}.shut`);
  first.release();
  second.release();
  await start();

  for (const [theirs, queued] of tasks)
    await expectOneCommitEach(
      theirs,
      queued.map(({ id }) => id),
    );
  expect([...tasks.values()].map(([{ requests }]) => requests.length)).toEqual([2, 3, 1, 1, 1, 1]);
});

it('survives kill -9 as each step is recorded', async () => {
  const tasks = [];
  for (const [index, step] of steps.entries()) {
    const theirs = atEvent[index];
    const { url, token } = await readNatsAddress(server.inData());
    const { connection } = await connectBus(connectionOptions([url], token));
    const blocker = held();
    const blocking = await theirs.queue([blocker.line]);
    await eventually(() => blocker.request);
    tasks.push([await theirs.queue([heading('Survived')]), await theirs.queue([next])].map(({ id }) => id));

    // The append is seen on its way to the stream, so the kill falls just before or just after it is stored.
    connection.subscribe(`log.site.${theirs.id}`, {
      callback: (_, message) =>
        void (message.string().includes(`"${step}"`) && server.process.child.kill('SIGKILL')),
    });
    await connection.flush();
    await theirs.post(`/tasks/${blocking.id}/cancel`).catch(() => undefined);
    await server.process.exited;
    await connection.close();
    await start();
  }
  for (const [index, ids] of tasks.entries()) await expectOneCommitEach(atEvent[index], ids);
}, 240_000);

it('never serves a page from a build that is not whole', async () => {
  const pair = (text: string, before: string) => reply(edit('index.html', before, text), finish());
  const { servedUrl } = await watched.get();
  await eventually(async () => (await watched.live()).ok);
  const texts = ['Bread, every morning', ...range(1, 5).map((index) => `Version ${index}`)];
  let last;
  for (const index of range(1, 5)) last = await watched.queue([pair(texts[index], texts[index - 1])]);

  const seen = new Set();
  await eventually(async () => {
    const responses = await Promise.all(
      ['', 'media/1.txt', 'media/200.txt', 'style.css'].map((path) => fetch(servedUrl + path)),
    );
    const [page] = await Promise.all(responses.map((response) => response.text()));
    expect([responses.map(({ status }) => status), page.trimEnd().endsWith('</html>')]).toEqual([
      [200, 200, 200, 200],
      true,
    ]);
    seen.add(/<h1>(.*)<\/h1>/.exec(page)[1]);
    return seen.has('Version 5');
  });
  expect([(await watched.settled(last.id)).status, seen.size > 1]).toEqual(['published', true]);
});
