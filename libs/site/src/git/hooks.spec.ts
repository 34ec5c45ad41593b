import type { Files } from '../../../../test/support/folders.js';
import { Folder, gitSite } from '../../../../test/support/git-site.js';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

async function runHooks(tracked: Files, untracked: Files, hooksPath?: string) {
  const { person, repository, task, store } = await gitSite({ 'a.html': 'a', ...tracked });
  person.write(untracked);
  if (hooksPath) person.git('config', 'core.hooksPath', hooksPath);
  const commit = await task((work) => work.write('new.html', 'new'));
  const directory = new Folder();
  await repository.checkout(commit, directory.root);
  const logs: string[] = [];
  await repository.runHooks(commit, directory.root, async ([program, ...args], { env, readable }) => {
    expect(readable).toEqual([store.path('objects')]);
    const result = spawnSync(program, args, { cwd: directory.root, env: { PATH: process.env.PATH, ...env } });
    logs.push(`${result.stdout}${result.stderr}`.trim());
    return { ok: result.status === 0, log: logs.at(-1)! };
  });
  expect(readdirSync(directory.root)).not.toContain('.git');
  expect(await repository.changedFiles(await repository.tip(), commit)).toEqual(['new.html']);
  return logs;
}

it('runs nothing when no hook is executable', async () => {
  expect(await runHooks({}, { '.git/hooks/pre-commit': 'exit 1' })).toEqual([]);
});

it('shows the hooks the staged change and the message, and keeps nothing that they stage', async () => {
  const hooks = {
    '.git/hooks/pre-commit': { script: 'git status -s; echo x > a.html; git add a.html' },
    '.git/hooks/commit-msg': { script: 'cat "$1"' },
  };
  expect(await runHooks({}, hooks)).toEqual(['A  new.html', 'Change the site']);
});

it('fails with the output of a hook that refuses', async () => {
  await expect(
    runHooks({}, { '.git/hooks/pre-commit': { script: 'echo no; exit 1' } }),
  ).rejects.toMatchObject({
    reason: 'hook_refused',
    log: 'no',
  });
});

it('runs tracked hooks, by core.hooksPath or by a link', async () => {
  const tracked = { 'tools/pre-commit': { script: 'cat "$(dirname "$(readlink -f "$0")")/../new.html"' } };
  expect(await runHooks(tracked, {}, 'tools')).toEqual(['new']);
  expect(await runHooks(tracked, { '.git/hooks/pre-commit': { link: '../../tools/pre-commit' } })).toEqual([
    'new',
  ]);
});

it("runs hooks laid out as husky's are, with an untracked runtime", async () => {
  const runtime = {
    '.husky/_/pre-commit': { script: '. "$(dirname "$0")/h"' },
    '.husky/_/h': 'sh -e "$(dirname "$(dirname "$0")")/$(basename "$0")"',
  };
  expect(await runHooks({ '.husky/pre-commit': 'echo new' }, runtime, '.husky/_')).toEqual(['new']);
  const older = { '.husky/pre-commit': { script: '. "$(dirname "$0")/_/husky.sh"' } };
  expect(await runHooks(older, { '.husky/_/husky.sh': 'echo old' }, '.husky')).toEqual(['old']);
});
