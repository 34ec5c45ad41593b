import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { parse } from 'yaml';
import { projectSubject } from '#log';
import { Cast, held, toBrief } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { call } from '../support/small-product.js';
import { range } from '../support/sse.js';
import {
  edit,
  finish,
  gitIn,
  heading,
  reply,
  studio,
  type TestSite,
  withoutBrowser,
  write,
} from './studio.js';

const { designer, site, prepare } = studio(() => world.client);
const cast = new Cast();
const world = useStack({
  prepare,
  env: withoutBrowser,
  script: (request) => (request.toolNames.includes('finish') ? designer : cast).script(request),
});

const menu = (text: string) =>
  reply(edit('menu.html', '</main>', `<p>${text}</p></main>`), finish(`Added ${text}.`));
const checked = (theirs: TestSite) =>
  eventually(async () => {
    const [qa, { onQueue }] = [await theirs.get('/qa'), await theirs.get()];
    return !qa.checking && onQueue === 0 && !(await theirs.get('/qa')).checking && qa;
  }, 'the last check');

describe('the queue', () => {
  const [one, other, full, capped] = [site(), site(), site(), site({ entry: { budgetUsd: 0.000_001 } })];

  it('runs one task a site in order, sites side by side, and goes on after a cancel', async () => {
    const slow = held(heading('Never'));
    const [running, dropped, last] = [
      await one.queue([slow.line]),
      await one.queue([menu('never')]),
      await one.queue([heading('Last')]),
    ];
    await eventually(() => slow.request);
    expect((await other.run([heading('Meanwhile')])).status).toBe('published');
    expect((await one.tasks()).map(({ status }) => status)).toEqual(['running', 'queued', 'queued']);

    await one.act(dropped, 'cancel');
    await one.act(running, 'cancel');
    await eventually(() => slow.request.signal.aborted);
    const published = await one.settled(last.id);
    expect([one.taskCommits(), dropped.requests]).toEqual([[published.commit], []]);
    expect(await one.file(published.diffUrl)).toMatch(/-.*every morning.*\n\+.*Last/);
    expect(published.costMicros).toBeGreaterThan(0);
    expect((await one.post(`/tasks/${last.id}/cancel`).expect(409)).body.code).toBe('wrong_status');
  });

  it('holds 500 tasks, and names the limit after that', async () => {
    const slow = held();
    await full.queue([slow.line]);
    await eventually(() => slow.request);
    const brief = () => full.post('/tasks', { page: '/', instructions: 'One of many' });
    await Promise.all(
      range(1, 10).map(async () => {
        for (let count = 0; count < 50; count++) await brief().expect(201);
      }),
    );
    expect((await brief().expect(429)).body).toMatchObject({
      code: 'queue_full',
      detail: expect.stringContaining('500'),
    });
    expect(await full.get('/tasks?limit=2')).toMatchObject({ tasks: [{}, {}], more: true });
  });

  it("stops at a task's budget, and a retry goes on from its files", async () => {
    const task = await capped.run([
      reply(edit('index.html', 'every morning</h1>', 'kept</h1>')),
      reply(finish()),
    ]);
    expect([task.reason, task.requests.length]).toEqual(['budget_exceeded', 1]);
    await capped.act(task, 'retry');
    expect([await capped.page(), task.requests.length]).toEqual([expect.stringContaining('Bread, kept'), 2]);
  });
});

describe("the designer's taste", () => {
  const skill = (name: string) => `---\ndescription: About ${name}\n---\nThe whole of the ${name} skill.`;
  const [own, none] = [
    site({
      files: {
        'AGENTS.md': 'House rules.',
        '.claude/skills/brand/SKILL.md': skill('brand'),
        '.claude/skills/tables/SKILL.md': skill('tables'),
      },
    }),
    site(),
  ];

  it("comes from the site's guides, or from the general skill where it has none", async () => {
    const [withOwn, withNone] = (await Promise.all([own.run([heading('A')]), none.run([heading('A')])])).map(
      ({ requests }) => requests[0].lastText,
    );
    expect(withOwn).toMatch(/House rules\.[^]*whole of the brand skill[^]*tables\/SKILL.md: About tables/);
    expect([
      withOwn.match(/<guide>/g).length,
      withOwn.includes('whole of the tables'),
      withNone.match(/<guide>/g).length,
    ]).toEqual([2, false, 1]);
  });
});

describe('undo', () => {
  const [theirs, byHand] = [site(), site()];

  it('of the first of three tasks keeps the other two, and adds to the changelog', async () => {
    const first = await theirs.run([heading('First')]);
    const second = await theirs.run([menu('rye')]);
    await theirs.run([
      reply(
        edit('index.html', 'Tuesday', 'Monday'),
        edit('menu.html', 'rye', 'spelt'),
        finish('Opened on Mondays.'),
      ),
    ]);

    expect(await theirs.act(first, 'revert')).toMatchObject({ status: 'published', origin: 'undo' });
    expect([await theirs.page(), await theirs.page('menu.html')]).toEqual([
      expect.stringMatching(/Bread, every morning[^]*Monday/),
      expect.stringContaining('spelt'),
    ]);
    expect(theirs.read('CHANGELOG.md')).toMatch(
      /Owner[^]*Undid: Now says First[^]*Mondays[^]*rye[^]*Now says First/,
    );
    expect((await theirs.get(`/tasks/${first.id}`)).status).toBe('reverted');
    await theirs.post(`/tasks/${first.id}/revert`).expect(409);

    await theirs.act((await theirs.tasks()).at(-1), 'revert');
    expect([await theirs.page(), (await theirs.get(`/tasks/${first.id}`)).status]).toEqual([
      expect.stringContaining('First'),
      'published',
    ]);

    expect(await theirs.act(second, 'revert')).toMatchObject({ status: 'failed', reason: 'conflict' });
    expect((await theirs.get(`/tasks/${second.id}`)).status).toBe('published');
  });

  it('by hand goes live with a rebuild', async () => {
    byHand.git('revert', '--no-edit', (await byHand.run([heading('Regretted')])).commit);
    await byHand.settled((await byHand.post('/rebuild').expect(201)).body.id);
    expect(await byHand.page()).toContain('Bread, every morning');
  });
});

const withRemote = (entry = {}) => ({
  entry(made: TestSite) {
    made.git('clone', '--bare', '.', `${made.root}.git`);
    made.git('remote', 'add', 'origin', `${made.root}.git`);
    return { remote: 'origin', branch: 'main', liveUrl: 'https://bakery.example/', ...entry };
  },
});

describe('a site that deploys by push', () => {
  const [reviewed, refusing] = [site(withRemote({ mode: 'review' })), site(withRemote())];

  it("takes a change, revised once, to a remote that moved meanwhile, without the person's unpushed commits", async () => {
    const remote = (...args: string[]) => gitIn(`${reviewed.root}.git`, ...args);
    await reviewed.commit({ 'unpushed.html': '<title>Not yet</title>' });
    const localTip = reviewed.git('rev-parse', 'main');

    const first = await reviewed.run([
      heading('Draft'),
      reply(edit('index.html', 'Draft', 'Final'), finish('Now says Final.')),
    ]);
    expect(first).toMatchObject({ status: 'awaiting_review', revision: 1 });
    expect([
      await (await fetch(first.previewUrl)).text(),
      remote('show', `${first.branch}:index.html`),
    ]).toEqual(Array(2).fill(expect.stringContaining('Draft')));
    const discarded = await reviewed.run([menu('rye')]);
    expect((await reviewed.act(discarded, 'cancel')).status).toBe('cancelled');
    expect((await fetch(discarded.previewUrl)).status).toBe(404);

    expect((await reviewed.act(first, 'revise', { instructions: 'Say Final instead' })).revision).toBe(2);
    expect(first.requests[1].lastText).toContain('Say Final instead');
    expect((await reviewed.post(`/tasks/${first.id}/approve`, { revision: 1 }).expect(409)).body.code).toBe(
      'stale_version',
    );

    const colleague = `${reviewed.root} colleague`;
    reviewed.git('clone', `${reviewed.root}.git`, colleague);
    writeFileSync(join(colleague, 'style.css'), 'body {}');
    gitIn(colleague, 'commit', '-am', 'A colleague');
    gitIn(colleague, 'push');

    const done = await reviewed.act(first, 'approve', { revision: 2 });
    expect(done).toMatchObject({
      status: 'published',
      pushed: true,
      commit: remote('rev-parse', 'main'),
      url: 'https://bakery.example/',
    });
    expect(remote('log', 'main', '--format=%s')).toBe('Now says Final.\nA colleague\nStart the site');
    expect(remote('log', '--all', '--format=%s')).not.toContain('By hand');
    expect([
      reviewed.git('rev-parse', 'main'),
      reviewed.git('status', '--porcelain'),
      first.requests.length,
    ]).toEqual([localTip, '', 2]);
  });

  it('tells committed from pushed, and a retry only pushes', async () => {
    await refusing.hook('pre-receive', 'echo Frozen; exit 1', `${refusing.root}.git`);
    const task = await refusing.run([heading('Fresh')]);
    expect(task).toMatchObject({ reason: 'publish_failed', commit: expect.any(String), pushed: false });
    await refusing.hook('pre-receive', 'exit 0', `${refusing.root}.git`);
    expect(await refusing.act(task, 'retry')).toMatchObject({
      status: 'published',
      commit: task.commit,
      pushed: true,
    });
    expect(task.requests).toHaveLength(1);
  });
});

describe('a deploy command', () => {
  const entry = ({ root }) => ({
    sandbox: false,
    publish: `test -e '${root}.up' && cp index.html menu.html '${root}.up'/`,
  });
  const [theirs, later] = [site({ entry }), site({ entry })];

  it("that fails once still gives a new page's own address", async () => {
    const page = write('hours.html', '<!doctype html><title>Hours</title><h1>Hours</h1>');
    const failed = await later.run([reply(page, finish())], { page: 'new' });
    expect(failed).toMatchObject({ reason: 'publish_failed', costIsEstimate: false });
    gitIn(world.folder, 'init', `${later.root}.up`);
    expect((await later.act(failed, 'retry')).url).toMatch(/\/hours(\.html)?$/);
  });

  it('that fails leaves its commit; a retry repeats only the deploy, and rolls back no later task', async () => {
    const failed = await theirs.run([heading('Fresh')]);
    expect(failed).toMatchObject({
      status: 'failed',
      reason: 'publish_failed',
      commit: theirs.taskCommits()[0],
    });
    gitIn(world.folder, 'init', `${theirs.root}.up`);
    await theirs.run([menu('rye')]);

    expect(await theirs.act(failed, 'retry')).toMatchObject({ status: 'published', commit: failed.commit });
    expect([theirs.taskCommits().length, failed.requests.length]).toEqual([2, 1]);
    expect([await theirs.page('menu.html'), existsSync(`${theirs.root}.up/menu.html`)]).toEqual([
      expect.stringContaining('rye'),
      true,
    ]);
  });
});

describe('a rebuild', () => {
  const theirs = site({
    entry: ({ root }) => ({
      sandbox: false,
      build: `mkdir -p dist && cat '${root}.feed' index.html > dist/index.html`,
    }),
  });

  it('builds again though no file has changed', async () => {
    for (const news of ['Monday', 'Tuesday']) {
      writeFileSync(`${theirs.root}.feed`, `${news}'s news`);
      await theirs.settled((await theirs.post('/rebuild').expect(201)).body.id);
      expect(await theirs.page()).toContain(`${news}'s news`);
    }
  });
});

describe('the console', () => {
  const theirs = site();

  it('stops at a preview that holds no lock, and gets 429 while the queue drains', async () => {
    const element = { selector: 'main > h1', html: '<h1>Bread, every morning</h1>' };
    const previewed = await theirs.run([heading('Picked')], { element }, '/console');
    expect([
      previewed.status,
      previewed.requests[0].lastText.includes('main > h1'),
      theirs.taskCommits(),
    ]).toEqual(['awaiting_review', true, []]);

    const slow = held(menu('rye'));
    const { id } = await theirs.queue([slow.line]);
    await eventually(() => slow.request);
    for (const command of [
      theirs.post('/console', { page: '/', instructions: 'Now' }),
      theirs.post(`/tasks/${previewed.id}/approve`),
    ]) {
      expect((await command.expect(429)).body.code).toBe('site_busy');
    }
    slow.release();
    await theirs.settled(id);
    await theirs.act(previewed, 'approve');
    expect([await theirs.page(), await theirs.page('menu.html')]).toEqual([
      expect.stringContaining('Picked'),
      expect.stringContaining('rye'),
    ]);
  });
});

describe('a structured entry', () => {
  const fields = { title: 'text', baked: 'date', tags: 'list', cover: 'image', story: 'markdown' };
  const theirs = site({ entry: { collections: { loaves: { folder: 'loaves', fields } } } });
  const add = (values: object, collection = 'loaves') =>
    theirs.post(`/collections/${collection}/entries`, { values });

  it("writes one file with its image, in the person's name, with no model call, and its text stays text", async () => {
    const photo = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'peru' } })
      .png()
      .toBuffer();
    const image = (await theirs.upload(photo, 'cover.png')).body;
    const values = {
      title: 'Pão: "no"\n---\nlayout: x',
      baked: '2027-01-02',
      tags: ['yes', '007'],
      cover: image.id,
      story: 'Slow.\r\nGood.',
    };
    const task = await theirs.settled((await add(values).expect(201)).body.id);

    expect([theirs.filesOf(task.commit), task.costMicros]).toEqual([
      ['CHANGELOG.md', 'loaves/pao-no-layout-x.md', `media/${image.file}`],
      0,
    ]);
    const [, matter, body] = theirs.read('loaves/pao-no-layout-x.md').split(/^---\n/m);
    expect([parse(matter, { version: '1.1' }), body]).toEqual([
      {
        title: values.title,
        baked: new Date('2027-01-02'),
        tags: ['yes', '007'],
        cover: `/media/${image.file}`,
      },
      '\nSlow.\nGood.\n',
    ]);
    expect(theirs.git('log', '-1', '--format=%an')).toBe('Owner');

    const again = await theirs.settled((await add(values)).body.id);
    expect(theirs.filesOf(again.commit)).toEqual(['CHANGELOG.md', 'loaves/pao-no-layout-x-2.md']);
  });

  it('is refused with the cause', async () => {
    expect((await add({ baked: 'Tuesday', colour: 'red' }).expect(400)).body.detail).toMatch(
      /title[^]*baked: must be a date[^]*colour/,
    );
    expect((await add({ title: 'A' }, 'constructor').expect(404)).body.code).toBe('collection_not_found');
  });
});

describe('QA', () => {
  const gallery = (name: string, rest = '') => ({
    files: {
      'gallery.html': `<html lang="en"><title>G</title><meta name="description" content="G"><main><h1>G</h1><img src="/media/${name}.svg">${rest}</main>`,
      [`media/${name}.svg`]: '<svg/>',
      'media/moved.svg': '<svg/>',
    },
    entry: { qa: { autofix: ['alt_text'] } },
  });
  const [fixable, stubborn] = [
    site(gallery('fixable', '<a href="/gone.html">Gone</a>')),
    site(gallery('stubborn')),
  ];
  const ofQa = async (theirs: TestSite) => (await theirs.tasks()).filter(({ origin }) => origin === 'qa');

  it('finds a missing alt text after a publish, fixes it and logs it once, and leaves the rest to a person', async () => {
    designer.expect(
      [reply(edit('gallery.html', '.svg"', '.svg" alt="A loaf"'), finish('Described the loaf.'))],
      '"subject\\":\\"/media/fixable.svg',
    );
    await fixable.run([heading('Fresh')]);
    const { findings } = await checked(fixable);
    expect(await ofQa(fixable)).toMatchObject([{ status: 'published', page: '/gallery.html' }]);
    expect(fixable.read('CHANGELOG.md').match(/Described the loaf/g)).toHaveLength(1);
    expect(findings).toMatchObject([{ category: 'broken_link', subject: '/gone.html' }]);

    const { words } = designer.expect([reply(edit('gallery.html', '/gone.html', '/'), finish())]);
    await fixable.post('/qa/dispatch', { findings: [findings[0].id], instructions: words }).expect(201);
    expect((await checked(fixable)).findings).toEqual([]);
  });

  it('does not loop on a finding that the agent fails to fix, or turns into another', async () => {
    designer.expect(
      [reply(edit('gallery.html', 'stubborn.svg', 'moved.svg'), finish())],
      '"subject\\":\\"/media/stubborn.svg',
    );
    await stubborn.post('/qa').expect(202);
    expect([(await checked(stubborn)).findings.length, (await ofQa(stubborn)).length]).toEqual([1, 1]);

    for (let again = 0; again < 2; again++) {
      await stubborn.post('/qa').expect(202);
      await checked(stubborn);
    }
    expect(await ofQa(stubborn)).toMatchObject([
      { status: 'published' },
      { status: 'failed', reason: 'no_change' },
    ]);
  });
});

describe('a handoff from the team', () => {
  const [theirs, second] = [site(), site()];

  it('queues the screen with its annotations and rules, reports the page, and shows it stale after a rule changes', async () => {
    const session = await cast.play(world.client);
    await toBrief(session);
    await session.accept('ux-designer');
    await session.idle();
    const offer = (fields: object) =>
      session.post('handoffs', { toAgent: 'web-designer', site: theirs.id, screen: 'loan', ...fields });
    expect((await offer({ screen: 'nowhere' }).expect(404)).body.detail).toContain('tools, loan');
    expect((await offer({ site: undefined }).expect(400)).body.code).toBe('incomplete_offer');

    const { words, requests } = designer.expect([
      reply(write('loan.html', '<title>Loan</title><h1>Your loan</h1>'), finish('Added the loan page.')),
    ]);
    const others = [(await offer({ screen: 'tools' })).body.id, (await offer({ site: second.id })).body.id];
    const { id } = (await offer({ summary: words }).expect(201)).body;
    await session.post(`handoffs/${id}/accept`).set('X-Request-Id', 'the-click').expect(200);

    const page = await session.event('artifact.page_published');
    expect(requests[0].lastText).toMatch(/<h1>loan<\/h1>[^]*Shows the due date[^]*A loan lasts a week/);
    expect(page).toMatchObject({
      sessionId: session.id,
      payload: { taskId: id, path: '/loan.html', commit: theirs.taskCommits()[0] },
    });
    expect((await session.offerTo('ux-designer', 'web-designer')).artifactId).toBe(page.id);
    const caused = [];
    for await (const commit of world.stack.runtime.log.entriesOf<any>(projectSubject(session.projectId)))
      if (commit.correlationId === 'the-click') caused.push(...commit.events.map(({ type }) => type));
    expect(caused).toEqual(expect.arrayContaining(['page.queued', 'artifact.page_published']));
    expect(
      (await session.view()).handoffs
        .filter((handoff) => others.includes(handoff.id))
        .map(({ status }) => status),
    ).toEqual(['offered', 'offered']);

    expect((await session.artifacts()).pages).toMatchObject([
      { stale: [], url: expect.stringContaining('/loan.html') },
    ]);
    session.lines.criativo = [
      { calls: [call('record_rules', { rules: [{ key: 'BR-1', description: 'Two weeks.' }] })] },
    ];
    await session.talk('Make it two weeks');
    expect((await session.artifacts()).pages).toMatchObject([{ stale: ['BR-1'] }]);
  });
});
