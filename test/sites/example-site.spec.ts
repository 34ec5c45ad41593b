import { execFileSync } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { exampleBriefs, provideExampleSite } from '#example';
import { eventually } from '../support/client.js';
import { useFolders } from '../support/folders.js';
import { useStack } from '../support/one-process.js';

const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();

describe('provideExampleSite', () => {
  const newFolder = useFolders();

  it('makes one repository when asked twice at once, and leaves it alone afterwards', async () => {
    const folder = await newFolder();
    const site = join(folder, 'site');
    await Promise.all([provideExampleSite(site), provideExampleSite(site)]);
    expect(await readdir(folder)).toEqual(['site']);
    expect(git(site, 'log', '--format=%s', 'main')).toBe('Start the site');
    expect(git(site, 'status', '--porcelain', '--ignored')).toBe('');

    await writeFile(join(site, 'index.html'), 'Mine');
    await provideExampleSite(site);
    expect(await readFile(join(site, 'index.html'), 'utf8')).toBe('Mine');
  });

  it('does not replace a folder that holds something else', async () => {
    const folder = await newFolder({ 'site/notes.txt': 'Mine' });
    await expect(provideExampleSite(join(folder, 'site'))).rejects.toThrow('is in the way');
    expect((await readdir(folder, { recursive: true })).sort()).toEqual(['site', 'site/notes.txt']);
  });
});

describe('the example site, with no model configured', () => {
  const world = useStack({ env: { MUTIRAO_BROWSER: 'none' } });
  const api = '/api/sites/example';
  const [promise, questions, headline] = exampleBriefs;
  const repository = () => join(world.folder, '.mutirao/example-site');
  const get = async (path: string) => (await world.client.get(api + path).expect(200)).body;

  async function run(path: string, body?: object) {
    const { id } = (await world.client.post(api + path, body)).body;
    return settled(id);
  }
  const settled = (id: string) =>
    eventually(async () => {
      const task = await get(`/tasks/${id}`);
      return !['queued', 'running'].includes(task.status) && task;
    });
  const live = async (page: string) => fetch(new URL(page, (await get('')).url));
  const textOf = async (page: string) => (await live(page)).text();

  let first;

  it('publishes each brief as one commit, the last through the console', async () => {
    first = await run('/tasks', questions);
    expect(first).toMatchObject({ status: 'published', url: expect.stringContaining('/questions.html') });
    expect(await run('/tasks', promise)).toMatchObject({ status: 'published' });

    const element = { selector: 'h1', html: '<h1>We repair bicycles.</h1>' };
    const previewed = await run('/console', { ...headline, element });
    expect(previewed.status).toBe('awaiting_review');
    await world.client.post(`${api}/tasks/${previewed.id}/approve`, {}).expect(202);
    expect(await settled(previewed.id)).toMatchObject({ status: 'published' });

    expect(git(repository(), 'rev-list', '--count', 'main')).toBe('4');
    for (const page of ['/', '/services.html', '/visit.html', '/questions.html'])
      expect((await textOf(page)).match(/href="questions.html"/g)).toHaveLength(2);
    expect(await textOf('/')).toContain('back on your bike');
    expect((await textOf('/changelog.html')).match(/Website Designer Agent/g)).toHaveLength(3);
  });

  it('has nothing for QA to find, and asks nothing of another site', async () => {
    const qa = await eventually(async () => {
      const latest = await get('/qa');
      return !latest.checking && latest;
    });
    expect(qa).toMatchObject({ checkedAt: expect.any(String), findings: [] });
    for (const file of git(repository(), 'ls-files', '*.html', '*.css').split('\n'))
      expect(await readFile(join(repository(), file), 'utf8')).not.toMatch(/https?:|["'(]\/\//);
  });

  it.each(exampleBriefs)('changes nothing when the brief for $page is repeated', async (brief) => {
    expect(await run('/tasks', brief)).toMatchObject({
      status: 'failed',
      reason: 'no_change',
      message: expect.stringContaining('already'),
    });
  });

  it('undoes the first brief alone, and can then do it again', async () => {
    expect(await run(`/tasks/${first.id}/revert`)).toMatchObject({ status: 'published' });
    expect((await live('/questions.html')).status).toBe(404);
    expect(await textOf('/services.html')).toContain('No surprises on the bill');
    expect(await run('/tasks', questions)).toMatchObject({ status: 'published' });
    expect((await live('/questions.html')).status).toBe(200);
  });

  it('says so when a page was changed by hand where the script would edit it', async () => {
    await writeFile(join(repository(), 'index.html'), '<h1>Mine</h1>');
    git(
      repository(),
      '-c',
      'user.name=Owner',
      '-c',
      'user.email=owner@example.test',
      'commit',
      '-am',
      'Mine',
    );
    expect(await run('/tasks', headline)).toMatchObject({
      reason: 'no_change',
      message: expect.stringContaining('changed by hand'),
    });
  });
});
