// Reading a codebase of 50,000 files. It prints figures, and asserts no times.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type Snapshot, Snapshots } from '#codebase';
import { packagePath } from '#settings';
import { Folder } from '../support/git-site.js';
import { range } from '../support/sse.js';
import { report, spread, timed } from './figures.js';

const [count, characters] = [50_000, 2_000];

/** Each file is a stretch of this repository's own source, so that it compresses as code does. */
function largeRepository(): Folder {
  const names = new Folder(packagePath()).git('ls-files', 'libs/*.ts').split('\n');
  const source = names.map((name) => readFileSync(packagePath(name), 'utf8')).join('');
  const file = (path: string, text: string) =>
    `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  const files = range(1, count).map((index) => {
    const start = (index * 7_919) % (source.length - characters);
    const text = `// unit${index}end\n${source.slice(start, start + characters).toWellFormed()}`;
    return file(`packages/p${index % 100}/src/f${index % 23}/unit-${index}.ts`, text);
  });
  const person = new Folder();
  person.git('init', '--quiet', '--initial-branch=main');
  const head = `commit refs/heads/main\ncommitter A <a@example.test> 0 +0000\ndata 0\n`;
  const input = head + file('.gitignore', 'node_modules\ndist\n*.log\n.cache/\n') + files.join('');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: person.root, input });
  return person;
}

test('a codebase of 50,000 files', async () => {
  const codebases = [{ id: 'large', path: largeRepository().root }];
  const measure = async (name: string, work: () => Promise<unknown>) => {
    const times = [];
    while (times.length < 10) times.push(await timed(work));
    report(name, spread(times));
  };
  let snapshots: Snapshots;
  let files: Snapshot;
  await measure('opening a commit for the first time', async () => {
    snapshots = new Snapshots(codebases);
    files = await snapshots.open('large');
  });
  await measure('opening it again, as each turn does', () => snapshots.open('large', files.commit));
  await measure('listing the whole', async () =>
    expect(files.list()).toContain('packages/p7/src/ (500 files)'),
  );
  await measure('searching for text in one file', async () =>
    expect(await files.search('UNIT49999END')).toContain('unit-49999.ts:1:'),
  );
  await measure('searching for text in most files', async () =>
    expect(await files.search('const')).toContain('more matches'),
  );
  await measure('reading a file', async () =>
    expect(await files.read('packages/p1/src/f1/unit-1.ts')).toContain('unit1end'),
  );
}, 600_000);
