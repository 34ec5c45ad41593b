import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '#settings';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { eventually, type SessionClient } from '../support/client.js';
import { Folder, repositoryOf } from '../support/git-site.js';
import { useStack } from '../support/one-process.js';
import { finished } from '../support/processes.js';
import { brief, call, module, offer, rule, story, task } from '../support/small-product.js';

/** Made anew for each run, since this file is itself in the codebase. */
const hidden = `hidden-${randomUUID()}`;
const [person, remote, outside, partial] = [new Folder(), new Folder(), new Folder(), new Folder()];
const small = repositoryOf({ 'src/loans.ts': 'export {};' });
const cast = new Cast();
const lines: Record<string, any[]> = {};
const requests: any[] = [];

const run = (...args: string[]) => finished(args, {}, world.folder);
const world = useStack({
  script(request) {
    requests.push(request);
    const feature = /"feature":"(Search|Labels)"/.exec(
      JSON.stringify(request.body.messages[0]).replaceAll('\\', ''),
    )?.[1];
    if (!feature) return cast.script(request);
    const line = lines[`${feature} ${request.toolNames[0]}`]?.shift() ?? { text: 'Done.' };
    return typeof line === 'function' ? line(request) : line;
  },
  async prepare() {
    person.git('clone', '--quiet', '--depth=1', pathToFileURL(packagePath()).href, '.');
    person.git('checkout', '--quiet', '-B', 'trunk');
    small.git('config', 'uploadpack.allowFilter', 'true');
    partial.git('clone', '--quiet', '--filter=blob:none', '--sparse', pathToFileURL(small.root).href, '.');
    outside.write({ 'notes.md': hidden });
    rmSync(person.path('AGENTS.md'), { force: true });
    person.commit({
      'AGENTS.md': { link: outside.path('notes.md') },
      'CLAUDE.md': 'Every rule has a spec beside it.',
      '.env': hidden,
      'coverage/report.txt': hidden,
      'deploy/server.pem': hidden,
      'settings.txt': { link: '.env' },
      'specs/004-earlier/spec.md': 'Earlier',
    });
    remote.git('clone', '--quiet', '--bare', person.root, '.');
    person.git('remote', 'set-url', 'origin', remote.root);

    person.write({ 'staged.md': hidden, 'untracked.md': hidden, 'README.md': hidden });
    person.git('add', 'staged.md');
    const hooks = ['pre-commit', 'post-commit', 'pre-push', 'reference-transaction', 'post-index-change'];
    person.write(
      Object.fromEntries(
        hooks.map((name) => [`.git/hooks/${name}`, { script: `touch '${outside.path(name)}'` }]),
      ),
    );

    expect(
      await run('codebase', 'add', person.root, '--id', 'own', '--branch', 'trunk', '--remote', 'origin'),
    ).toMatchObject({ code: 0 });
    expect(await run('codebase', 'add', small.root, '--id', 'small')).toMatchObject({ code: 0 });
  },
});

const calls = (...all: object[]) => ({ calls: all });
const modules = (...all: object[]) => call('create_module_map', { modules: all });
const read = (path: string) => call('read_file', { path });
const codebaseOf = async ({ project }: SessionClient) =>
  (await world.client.get(`${project}/codebase`).expect(200)).body;
const workingTree = () => [
  readFileSync(person.path('.git/index')).toString('base64'),
  person.read('.git/HEAD'),
  person.git('rev-parse', 'trunk'),
  ...['staged.md', 'untracked.md', 'README.md'].map(person.read),
  readdirSync(person.path('specs')),
];

async function approve(session: SessionClient, actionId?: string) {
  const id = actionId ?? (await session.pendingPlan()).id;
  await session.post(`actions/${id}/approve`).expect(200);
  const outcome = async () =>
    (await session.view()).actions.find((action) => action.id === id && action.status !== 'approved');
  return eventually(outcome);
}

it('takes two overlapping features of this repository to a branch each', async () => {
  const before = workingTree();
  const pinned = person.git('rev-parse', 'trunk');
  const { body } = await world.client.post('/api/projects', { name: 'Search', codebase: 'own' }).expect(201);
  const search = await world.client.openSession(body.id);
  const second = await world.client.post(`${search.project}/features`, { name: 'Labels' }).expect(201);
  const labels = await world.client.openSession(body.id, second.body.id);

  const discovery = (...rules: object[]) => [
    calls(call('record_rules', { rules })),
    { text: 'Noted.' },
    calls(brief),
  ];
  const backlog = (title: string, rules: string[]) => [
    calls(call('write_backlog', { epics: [{ title, stories: [story(title, rules)] }] }), offer),
  ];
  const plan = (...tasks: object[]) => calls(call('propose_execution_plan', { summary: 'Plan', tasks }));
  const domain = (stories: string[]) => module('domain', { path: 'libs/domain/', stories });
  const searchMap = held(
    calls(
      modules(
        domain(['ST-1']),
        module('client', { path: 'web' }),
        module('index', { path: 'libs/index', new: true }),
      ),
      offer,
    ) as any,
  );
  const labelsMap = held(calls(modules(domain(['ST-2'])), offer) as any);
  const laterMap = held(
    calls(
      modules(
        { name: 'domain', stories: ['ST-2'] },
        { name: 'index', path: 'libs/index' },
        { name: 'client', responsibility: 'Shows labels', stories: ['ST-2'] },
      ),
      offer,
    ) as any,
  );
  const prying = [
    '.env',
    'coverage/report.txt',
    'deploy/server.pem',
    'settings.txt',
    'AGENTS.md',
    'untracked.md',
    'staged.md',
    '.git/config',
    '../x',
  ];
  Object.assign(lines, {
    'Search record_rules': discovery(rule('Only members see a project')),
    'Labels record_rules': discovery({ key: 'BR-1', reconfirm: true }, rule('A label has one colour')),
    'Search write_backlog': backlog('search', ['BR-1']),
    'Labels write_backlog': backlog('label', ['BR-1', 'BR-2']),
    'Search create_module_map': [
      calls(
        ...prying.map(read),
        read('README.md'),
        call('search', { query: 'hidden-' }),
        call('list_files', { path: 'libs/domain' }),
      ),
      calls(modules(module('domain', { path: 'libs/domian' })), offer),
      searchMap.line,
    ],
    'Labels create_module_map': [labelsMap.line, laterMap.line],
    'Search propose_execution_plan': [plan(task('a', ['ST-1'], { module: 'domain' }))],
    'Labels propose_execution_plan': [
      plan(task('b', ['ST-1', 'ST-2'], { module: 'domain' })),
      plan(task('b', ['ST-2'], { module: 'domain' })),
    ],
  });

  for (const session of [search, labels]) {
    await toBrief(session);
    await session.offerTo('arquiteto');
  }
  await Promise.all([search.accept('arquiteto'), labels.accept('arquiteto')]);
  // Both architects write the map from the same, empty, version. The second is shown the first one's.
  await eventually(() => searchMap.request && labelsMap.request);
  expect(searchMap.request.lastResults[0].text).toMatch(
    /"libs\/domian", which is not in the codebase\. "libs" holds .*domain\/.*new: true/,
  );
  searchMap.release();
  await search.accept('dev-lead');
  const searchPlan = await search.pendingPlan();
  labelsMap.release();
  await eventually(() => laterMap.request);
  expect(laterMap.request.lastResults[0].text).toMatch(/had not seen[^]*ST-1/);
  // This changes the map under the first feature's pending plan, in nothing that it uses.
  laterMap.release();
  await labels.accept('dev-lead');
  await labels.pendingPlan();

  const outcomes = await Promise.all([approve(search, searchPlan.id), approve(labels)]);
  expect(outcomes.map(({ status }) => status)).toEqual(['executed', 'executed']);
  const events = await search.events();
  const payloads = (type: string) =>
    events.filter((event) => event.type === type).map(({ payload }) => payload);
  expect(
    events.filter(
      ({ type, payload }) => /superseded|agent\.error/.test(type) && payload.agent !== 'ux-designer',
    ),
  ).toEqual([]);
  expect(
    payloads('execution.plan_proposed').map(({ tasks }) => tasks.flatMap(({ stories }) => stories)),
  ).toEqual([['ST-1'], ['ST-2']]);
  expect(payloads('artifact.product_brief').map(({ rules }) => rules)).toEqual([['BR-1'], ['BR-1', 'BR-2']]);
  expect(payloads('artifact.module_map').at(-1).modules).toMatchObject([
    { path: 'libs/domain', stories: ['ST-1', 'ST-2'] },
    { path: 'web', stories: ['ST-2'] },
    { path: 'libs/index', stories: [] },
  ]);
  expect(payloads('proposed_action.created')[0].destination).toMatchObject({
    codebase: 'own',
    remote: 'origin',
  });
  expect(payloads('artifact.design_tokens')).toMatchObject([{ file: expect.stringContaining('tokens.css') }]);

  const { features } = await codebaseOf(search);
  expect(features.map(({ branch }) => branch.slice(0, 3)).sort()).toEqual(['005', '006']);
  for (const [index, { branch, directory, commit, ...rest }] of features.entries()) {
    expect([branch.slice(4), directory, rest]).toMatchObject([
      ['search', 'labels'][index],
      `specs/${branch}`,
      { pinnedCommit: pinned, pushed: true },
    ]);
    for (const repository of [person, remote])
      expect(repository.git('rev-parse', branch, `${branch}^`)).toBe(`${commit}\n${pinned}`);
    const changed = remote.git('diff', '--name-only', 'trunk', branch).split('\n');
    expect(changed).toEqual(
      expect.arrayContaining(['spec.md', 'tasks.md', 'AGENTS.md'].map((name) => `${directory}/${name}`)),
    );
    expect(changed.filter((path) => !path.startsWith(`${directory}/`))).toEqual([]);
    const own = new Folder(join(world.folder, '.mutirao/repositories', body.id));
    expect(own.git('rev-parse', `HEAD:${directory}`)).toBe(remote.git('rev-parse', `${branch}:${directory}`));
  }
  expect(workingTree()).toEqual(before);
  expect(readdirSync(outside.root)).toEqual(['notes.md']);

  const readers = requests.filter(({ toolNames }) => toolNames.includes('read_file'));
  expect(new Set(readers.map(({ toolNames }) => toolNames[0]))).toEqual(
    new Set(['create_module_map', 'propose_execution_plan']),
  );
  for (const { body } of readers)
    expect(JSON.stringify(body.messages[0])).toMatch(/libs\/ \(\d+ files\).*Every rule has a spec beside it/);
  const { lastResults } = readers.find(({ lastResults }) => lastResults[0]?.name === 'read_file');
  expect(lastResults.map(({ isError }) => isError)).toEqual([...prying.map(() => true), false, false, false]);
  expect(lastResults.at(-1).text).toContain('libs/domain/src/index.ts');
  expect(JSON.stringify(requests.map(({ body }) => body))).not.toContain(hidden);
});

it('offers no file tools without a codebase, and starts a new transcript when the project names one', async () => {
  const session = await cast.play(world.client);
  await toPendingPlan(session);
  const choose = (codebase: unknown) => world.client.send('put', `${session.project}/codebase`, { codebase });
  const ask = async () => {
    await session.talk('What is there?', 'arquiteto');
    const { toolNames, body } = session.calls('arquiteto').at(-1);
    return { reads: toolNames.includes('search'), opening: JSON.stringify(body.messages[0]) };
  };
  expect(await ask()).toMatchObject({ reads: false });
  expect((await choose('nope').expect(404)).body.detail).toContain('own, small');
  await choose(undefined).expect(400);
  await choose('small').expect(200);
  const first = small.git('rev-parse', 'main');
  expect(await ask()).toEqual({ reads: true, opening: expect.stringContaining(first) });

  const newer = small.commit({ 'NEWS.md': 'Later' });
  expect((await ask()).opening).toContain(first);
  await choose('small').expect(200);
  expect((await ask()).opening).toMatch(new RegExp(`${newer}.*NEWS.md`));
  await choose(null).expect(200);
  expect([(await ask()).reads, (await codebaseOf(session)).codebase]).toEqual([false, null]);
});

it('says when a codebase cannot be reached, before a turn or within one, and goes on once it is back', async () => {
  const move = (from: string, to: string) => renameSync(small.root + from, small.root + to);
  const vanish = () => (move('', '.away'), calls(read('src/loans.ts')) as any);
  const session = await cast.play(world.client, { arquiteto: [vanish] }, { codebase: 'small' });
  await toBrief(session);
  await session.accept('arquiteto');
  await session.idle();
  await session.talk('And now?', 'arquiteto');
  const errors = (await session.events('agent.error')).map(({ payload }) => payload);
  const unreachable = {
    origin: 'infra',
    reason: 'codebase_unreachable',
    message: expect.stringContaining('mutirao doctor'),
  };
  expect(errors).toMatchObject([unreachable, unreachable]);
  expect(JSON.stringify([errors, (await world.client.get('/api/codebases').expect(200)).body])).not.toContain(
    small.root,
  );
  const refused = await world.client.post('/api/projects', { name: 'Away', codebase: 'small' }).expect(503);
  expect(refused.body).toMatchObject({ code: unreachable.reason, detail: unreachable.message });
  expect((await run('doctor')).stdout).toMatch(
    /ok +codebase own .* on trunk[^]*FAIL codebase small There is no folder/,
  );

  move('.away', '');
  await session.post('agents/arquiteto/retry').expect(202);
  await session.idle();
  expect(session.calls('arquiteto').at(-1).lastText).toContain('And now?');
});

it('refuses to attach a file that is secret, or too large even for the bus', async () => {
  small.commit({ '.env': hidden, 'dump.sql': 'insert into loans;\n'.repeat(500_000) });
  const session = await cast.play(world.client, {}, { codebase: 'small' });
  const attach = async (name: string) =>
    (await session.post('agents/criativo/messages', { text: 'Read it', documents: [{ name }] })).body;
  expect(await attach('.env')).toMatchObject({ code: 'invalid_document' });
  expect(await attach('dump.sql')).toMatchObject({
    code: 'message_too_long',
    detail: expect.stringContaining('dump.sql'),
  });
});

it('reports a refused push, and pushes the same commit when the plan is approved again', async () => {
  const session = await cast.play(world.client, {}, { codebase: 'own' });
  const { id } = await toPendingPlan(session);
  remote.write({ 'hooks/pre-receive': { script: 'echo Frozen for the release; exit 1' } });
  expect(await approve(session, id)).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/Frozen for the release.*approve the plan again/),
  });
  const [{ branch, commit, pushed }] = (await codebaseOf(session)).features;
  expect([person.git('rev-parse', branch), pushed]).toEqual([commit, false]);

  rmSync(remote.path('hooks/pre-receive'));
  expect(await approve(session, id)).toMatchObject({ status: 'executed', commit });
  expect([remote.git('rev-parse', branch), (await codebaseOf(session)).features[0].pushed]).toEqual([
    commit,
    true,
  ]);
});

it.each([
  [['nowhere'], 'There is no folder'],
  [[outside.root, '--id', 'a'], 'not in a git working tree'],
  [[small.root, '--id', 'a', '--branch', 'nope'], 'no commit on a branch nope'],
  [[small.root, '--id', 'a', '--remote', outside.root], 'cannot be read'],
  [[partial.root, '--id', 'a'], 'partial clone that lacks files of main'],
  [[small.root, '--id', 'small'], 'already has a codebase'],
])('codebase add refuses case %#, and writes nothing', async (args, words) => {
  const config = () => readFileSync(join(world.folder, 'mutirao.config.json'), 'utf8');
  const before = config();
  expect(await run('codebase', 'add', ...args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(words),
  });
  expect(config()).toBe(before);
});
