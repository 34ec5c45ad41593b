import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ProjectRepository } from './project-repository.js';

let path: string;
let repository: ProjectRepository;
const git = (...args: string[]) => execFileSync('git', args, { cwd: path, encoding: 'utf8' }).trim();
const first = {
  files: { 'specs/a.md': 'a1', 'specs/b.md': 'b1', 'specs/c.md': 'c1' },
  written: {},
  subject: 'First',
};

beforeEach(async () => {
  path = mkdtempSync(join(tmpdir(), 'mutirão repository '));
  repository = new ProjectRepository(path);
  await repository.provision();
});
afterEach(() => rmSync(path, { recursive: true }));

it('makes one commit, however often the same delivery is repeated', async () => {
  const delivered = await repository.deliver(first);
  await repository.provision();
  expect(await repository.deliver(first)).toEqual(delivered);
  expect(git('log', '--format=%H %an %s')).toBe(`${delivered.commit} Mutirão First`);
  expect(git('status', '--porcelain')).toBe('');
});

it('leaves alone what a person edited, deleted, added or staged', async () => {
  const { files: written } = await repository.deliver(first);
  writeFileSync(join(path, 'specs/a.md'), 'mine');
  rmSync(join(path, 'specs/b.md'));
  writeFileSync(join(path, 'specs/d.md'), 'mine too');
  writeFileSync(join(path, 'staged.txt'), 'staged');
  git('add', 'staged.txt');

  const files = { 'specs/a.md': 'a2', 'specs/b.md': 'b2', 'specs/c.md': 'c2', 'specs/d.md': 'd2' };
  const { kept } = await repository.deliver({ files, written, subject: 'Second' });
  expect(kept).toEqual(['specs/a.md', 'specs/b.md', 'specs/d.md']);
  expect(git('show', '--name-only', '--format=')).toBe('specs/c.md');
  expect(readFileSync(join(path, 'specs/a.md'), 'utf8')).toBe('mine');
  expect(git('diff', '--cached', '--name-only')).toBe('staged.txt');
});

it('keeps a name as one line of text in the commit message', async () => {
  await repository.deliver({ ...first, subject: '--amend $(id)\n\nSigned-off-by: x\0' });
  expect(git('log', '--format=%B')).toBe('--amend $(id) Signed-off-by: x');
});

it("does not take what a failed delivery left on disk for a person's edit", async () => {
  const { files: written } = await repository.deliver(first);
  const next = (content: string) =>
    repository.deliver({ files: { 'specs/a.md': content }, written, subject: 'Next' });
  writeFileSync(join(path, '.git/index.lock'), '');
  await expect(next('a2')).rejects.toThrow('index.lock');
  rmSync(join(path, '.git/index.lock'));
  expect((await next('a3')).kept).toEqual([]);
  expect(git('show', 'HEAD:specs/a.md')).toBe('a3');
});
