import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { walkExample } from '../../libs/launcher/src/example/walk.js';
import { GatewayClient } from '../../libs/launcher/src/gateway-client.js';
import { chooseFeature, chooseProject } from '../../libs/launcher/src/choose-project.js';
import { ownerToken } from '../support/client.js';
import { useFolders } from '../support/folders.js';
import { useStack } from '../support/one-process.js';
import { finished } from '../support/processes.js';

const world = useStack();
const newFolder = useFolders();
let client: GatewayClient;
let example: string;

beforeAll(async () => {
  const gateway = { url: world.stack.url, token: ownerToken };
  client = new GatewayClient(gateway);
  example = (await walkExample(gateway, () => undefined)).projectId;
});

const download = (query: string) => client.request('GET', `/projects/${example}/export?format=${query}`);
const bytesOf = async (format: string) => Buffer.from(await (await download(format)).arrayBuffer());
const run = (folder: string, ...args: string[]) =>
  finished(
    ['export', '--project', example, ...args],
    { MUTIRAO_OWNER_TOKEN: ownerToken, PORT: new URL(world.stack.url).port },
    folder,
  );

it('gives each format a name of its own, and the same bytes every time', async () => {
  const formats = ['markdown', 'html', 'prototype', 'speckit', 'kiro', 'jira', 'events'];
  const names = new Set<string>();
  for (const format of formats) {
    const response = await download(format);
    names.add(
      /^attachment; filename="(001-[a-z0-9.-]+)"$/.exec(response.headers.get('Content-Disposition'))[1],
    );
    expect(Buffer.from(await response.arrayBuffer()).equals(await bytesOf(format))).toBe(true);
  }
  expect(names.size).toBe(formats.length);
});

it('shows only the printable page inline, in a sandbox', async () => {
  const { headers } = await download('html&inline=true');
  expect(headers.get('Content-Disposition')).toMatch(/^inline/);
  expect(headers.get('Content-Security-Policy')).toMatch(
    /^default-src 'none'; style-src 'sha256-[^']+';.* sandbox allow-modals;/,
  );
  expect((await download('prototype&inline=true')).headers.get('Content-Disposition')).toMatch(/^attachment/);
});

it('saves or prints the route’s bytes from the command line, and replaces another file only when told to', async () => {
  const folder = await newFolder();
  await writeFile(join(folder, 'mine.csv'), 'mine');
  const [zip, printed, refused, unknown] = await Promise.all([
    run(folder, '--format', 'speckit', '--out', 'new/'),
    run(folder, '--format', 'html', '--out', '-'),
    run(folder, '--format', 'jira', '--out', 'mine.csv'),
    run(folder, '--format', 'pdf'),
  ]);

  expect(zip).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('SPECIFY_FEATURE_DIRECTORY=specs/001-'),
  });
  const [name] = await readdir(join(folder, 'new'));
  expect((await readFile(join(folder, 'new', name))).equals(await bytesOf('speckit'))).toBe(true);
  expect(printed).toEqual({ code: 0, stdout: String(await bytesOf('html')), stderr: '' });
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('speckit, kiro, jira') });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(await readFile(join(folder, 'mine.csv'), 'utf8')).toBe('mine');

  await run(folder, '--format', 'jira', '--out', 'mine.csv', '--force');
  expect(await readFile(join(folder, 'mine.csv'), 'utf8')).toBe(String(await bytesOf('jira')));
});

it('finds a project and a feature by name, or lists the choices', async () => {
  expect((await chooseProject(client)).id).toBe(example);
  const create = async (name: string) =>
    (await client.json<{ id: string }>('POST', '/projects', { name })).id;
  const [shop, twin] = [await create('Oficina São João'), await create('Twin'), await create('Twin')];
  await client.request('POST', `/projects/${shop}/features`, { name: '预约' });

  await expect(chooseProject(client)).rejects.toThrow(
    new RegExp(`4 projects. .*--project[^]*${shop}  Oficina`),
  );
  await expect(chooseProject(client, 'twin')).rejects.toThrow(new RegExp(`2 projects called[^]*${twin}`));
  await expect(chooseProject(client, 'Other')).rejects.toThrow(/no project called "Other"[^]*Twin/);

  const project = await chooseProject(client, 'oficina são joão');
  for (const wanted of ['2', '002', '预约']) expect(chooseFeature(project, wanted).number).toBe(2);
  expect(() => chooseFeature(project)).toThrow('--feature:\n  1  Oficina São João\n  2  预约');
});
