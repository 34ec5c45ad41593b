import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Reply, Script, ScriptRequest } from '#scripted-model';
import { type Client, eventually } from '../support/client.js';
import { type Files, writeFiles } from '../support/folders.js';
import { call } from '../support/small-product.js';
import { copyFixture, type FixtureName } from './fixture.js';

type Line = Reply | ((request: ScriptRequest) => Reply | Promise<Reply>);

export const edit = (path: string, oldText: string, newText: string) =>
  call('edit_file', { path, oldText, newText });
export const write = (path: string, content: string) => call('write_file', { path, content });
export const finish = (summary = 'Changed the page.') => call('finish', { summary });
export const reply = (...calls: ReturnType<typeof call>[]): Reply => ({ calls });
/** One response that changes a heading of the plain fixture, and finishes. */
export const heading = (text: string) =>
  reply(edit('index.html', 'Bread, every morning', text), finish(`Now says ${text}.`));

/** The web designer's lines for each brief. It goes by the transcript alone, so a repeated call gets the same line. */
export class Designer {
  private readonly briefs = new Map<string, { lines: Line[]; requests: ScriptRequest[] }>();

  script: Script = (request) => {
    const { messages } = request.body;
    const opening = JSON.stringify(messages[0]);
    const brief = [...this.briefs].find(([words]) => opening.includes(words))?.[1];
    brief?.requests.push(request);
    const line =
      brief?.lines[messages.filter(({ role }) => role === 'assistant').length] ??
      reply(finish('Nothing more to do.'));
    return typeof line === 'function' ? line(request) : line;
  };

  /** Lines for the task whose opening holds these words. */
  expect(lines: Line[], words = `Brief number ${this.briefs.size}.`) {
    const brief = { lines, requests: [] as ScriptRequest[] };
    this.briefs.set(words, brief);
    return { ...brief, words };
  }
}

const identity = ['-c', 'user.name=Site Owner', '-c', 'user.email=owner@example.test'];
export const gitIn = (cwd: string, ...args: string[]) =>
  execFileSync('git', [...identity, '-c', 'core.quotePath=false', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trimEnd();

interface Recipe {
  fixture?: FixtureName;
  /** Committed on top of the fixture. */
  files?: Files;
  entry?: object | ((site: TestSite) => object | Promise<object>);
}

/** A site's repository as its owner sees it, and its queue as a client does. */
export class TestSite {
  root: string;
  readonly api: string;

  constructor(
    readonly id: string,
    private readonly recipe: Recipe,
    private readonly designer: Designer,
    private readonly client: () => Client,
  ) {
    this.api = `/api/sites/${id}`;
  }

  git = (...args: string[]) => gitIn(this.root, ...args);
  read = (path: string) => readFileSync(join(this.root, path), 'utf8');
  write = (files: Files) => writeFiles(this.root, files);
  /** The commits that name a task, newest first. */
  taskCommits = (ref = 'main') =>
    this.git('log', ref, '--format=%H', '--grep=^Mutirao-Task:').split('\n').filter(Boolean);
  filesOf = (commit: string) => this.git('show', '--name-only', '--format=', commit).split('\n');

  async commit(files: Files) {
    await this.write(files);
    this.git('add', '--', ...Object.keys(files));
    this.git('commit', '--no-verify', '-m', 'By hand', '--', ...Object.keys(files));
  }

  async hook(name: string, script: string, gitDir = join(this.root, '.git')) {
    await mkdir(join(gitDir, 'hooks'), { recursive: true });
    await writeFile(join(gitDir, 'hooks', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  async make(folder: string) {
    const { fixture = 'plain', files, entry } = this.recipe;
    this.root = join(folder, `${this.id} sítio`);
    await copyFixture(fixture, this.root);
    if (files) await this.commit(files);
    return {
      path: this.root,
      qa: { autofix: [] },
      ...(typeof entry === 'function' ? await entry(this) : entry),
    };
  }

  get = async (path = '') =>
    (
      await this.client()
        .get(this.api + path)
        .expect(200)
    ).body;
  post = (path: string, body?: any) => this.client().post(this.api + path, body);
  tasks = async () => (await this.get('/tasks')).tasks;
  file = async (url: string) => (await this.client().get(url).expect(200)).text;
  upload = (bytes: Buffer, name: string) =>
    this.post(`/images?name=${encodeURIComponent(name)}`)
      .type('application/octet-stream')
      .send(bytes);
  live = async (path = '') => fetch((await this.get()).servedUrl + path);
  page = async (path = '') => (await this.live(path)).text();

  /** Waits until the task is off the queue. A first build installs packages, which can take minutes. */
  async settled(id: string) {
    const isSettled = (task) => !['queued', 'running'].includes(task.status) && task;
    return eventually(async () => isSettled(await this.get(`/tasks/${id}`)), `task ${id} settling`, 240_000);
  }

  async queue(lines: Line[], fields = {}, route = '/tasks') {
    const { words, requests } = this.designer.expect(lines);
    const { id } = (await this.post(route, { page: '/', instructions: words, ...fields }).expect(201)).body;
    return { id, requests };
  }

  async run(lines: Line[], fields = {}, route?: string) {
    const { id, requests } = await this.queue(lines, fields, route);
    return { ...(await this.settled(id)), requests };
  }

  /** Sends a command about a task, and waits for the task that it sets going. */
  async act(task: { id: string }, command: string, body?: object) {
    const { id = task.id } = (await this.post(`/tasks/${task.id}/${command}`, body).expect(202)).body;
    return this.settled(id);
  }
}

/** Sites are declared as the tests are, and made before the stack starts. */
export function studio(client: () => Client) {
  const designer = new Designer();
  const sites: TestSite[] = [];
  return {
    designer,
    site(recipe: Recipe = {}) {
      sites.push(new TestSite(`site-${sites.length}`, recipe, designer, client));
      return sites.at(-1);
    },
    async prepare(folder: string) {
      const entries = await Promise.all(sites.map(async (site) => [site.id, await site.make(folder)]));
      await writeFile(
        join(folder, 'mutirao.config.json'),
        JSON.stringify({ sites: Object.fromEntries(entries) }),
      );
    },
  };
}

/** A build that copies the pages into dist, after running whatever `src/step.js` holds. */
export const scriptedBuild = {
  files: {
    '.gitignore': 'dist\n',
    'src/step.js': '// Nothing yet.\n',
    'build.sh': 'set -e\nnode src/step.js\nmkdir -p dist\ncp -r *.html style.css media dist/\n',
  },
  entry: { build: 'sh build.sh', scope: ['src', 'index.html', 'menu.html'] },
};

/** Screenshots and axe have their own tests, so these run alike with and without Chromium. */
export const withoutBrowser = { MUTIRAO_BROWSER: 'none' };
