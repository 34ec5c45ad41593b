import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultModel, loadSettings } from './settings.js';

let folder: string;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'mutirao-settings-'))) && undefined);
afterEach(() => rmSync(folder, { recursive: true }));

const load = (env = {}, files = {}) => {
  for (const [name, content] of Object.entries<string | Buffer>(files))
    writeFileSync(join(folder, name), content);
  return loadSettings(env, folder);
};
const config = (content: object) => ({ 'mutirao.config.json': JSON.stringify(content) });

it('defaults to loopback, the embedded parts, the whole roster and no model', () => {
  const settings = load();
  expect(settings).toMatchObject({
    dataDir: join(folder, '.mutirao'),
    modelServer: undefined,
    natsUrls: undefined,
  });
  expect([settings.publicUrl(), settings.roster.length, settings.modelOf('po').model]).toEqual([
    'http://127.0.0.1:4700',
    6,
    defaultModel,
  ]);
});

it.each([
  ['comments and trailing commas', '\uFEFF// Ours\r\n{"agents": {"criativo": {}, /* "po": {} */},}', 1],
  ['nothing in it', '', 6],
])('reads a configuration file with %s', (_, text, agents) => {
  expect(load({}, { 'mutirao.config.json': text }).roster).toHaveLength(agents);
});

it('reads a .env as Windows saves it, under the environment, and takes a blank for not set', () => {
  const settings = load(
    { HOST: '::1', PORT: '' },
    { '.env': '\uFEFFPORT=5000\r\nHOST=0.0.0.0\r\nANTHROPIC_API_KEY="key"\r\nNATS_URL=\r\n' },
  );
  expect([settings.publicUrl(), settings.modelServer.apiKey, settings.natsUrls]).toEqual([
    'http://[::1]:5000',
    'key',
    undefined,
  ]);
});

it('takes a server with no key as a configured model', () => {
  expect(load({ ANTHROPIC_BASE_URL: 'http://localhost:8080' }).modelServer.baseUrl).toBe(
    'http://localhost:8080',
  );
});

it("takes the roster, in flow order, and each agent's model from the configuration file", () => {
  const settings = load(
    { MUTIRAO_MODEL: 'general' },
    config({ agents: { po: { model: 'special' }, criativo: {} } }),
  );
  expect(settings.roster.map((agent) => [agent, settings.modelOf(agent).model])).toEqual([
    ['criativo', 'general'],
    ['po', 'special'],
  ]);
});

it.each([
  [{ PORT: 'eighty' }, {}, /PORT: must be a whole number/],
  [{ NATS_URL: 'localhost:4222' }, {}, /NATS_URL.*nats:\/\//],
  [{ DATABASE_URL: 'mysql://secret@db' }, {}, /^(?![^]*secret)[^]*DATABASE_URL/],
  [{ ANTHROPIC_API_KEY: '“key”' }, {}, /ANTHROPIC_API_KEY.*typographic/],
  [{ MUTIRAO_PUBLIC_URL: 'https://example.com/tools' }, {}, /must have no path/],
  [{ MUTIRAO_CONFIG: 'missing.json' }, {}, /missing.json, which does not exist/],
  [{}, { '.env': Buffer.from('\uFEFFPORT=1', 'utf16le') }, /\.env cannot be read.*utf-8/],
  [
    {},
    { 'mutirao.config.json': '{\n"sites": {}\n"prices": {}}' },
    /json cannot be read: line 3 .*comma expected/,
  ],
  [{}, config({ agents: { criativo: {}, lawyer: {} } }), /keys among criativo, po/],
  [{}, config({ agents: ['criativo'] }), /must be an object such as/],
  [{}, config({ agents: { po: {} } }), /must include criativo/],
  [{}, config({ price: {} }), /"price"/],
])('names the cause of %j %j', (env, files, message) => {
  expect(() => load(env, files)).toThrow(message);
});
