import { tmpdir } from 'node:os';
import { loadSettings } from '#settings';
import { jsonLogger } from './json-logger.js';

it("keeps an error's message and stack, but neither its fields nor a secret that it quotes", () => {
  const secrets = ['the-model-key', 'the-owner-token', 'the-nats-password', 'the-database-password'];
  const settings = loadSettings(
    {
      ANTHROPIC_API_KEY: secrets[0],
      MUTIRAO_OWNER_TOKEN: secrets[1],
      NATS_URL: `nats://gateway:${secrets[2]}@127.0.0.1`,
      DATABASE_URL: `postgres://mutirao:${secrets[3]}@127.0.0.1/mutirao`,
    },
    tmpdir(),
  );
  const lines: string[] = [];
  const error = Object.assign(new Error(`Refused:\n${secrets.join()}`), { parameters: ['a private idea'] });
  jsonLogger(settings, { write: (line) => lines.push(line) }).error(error, { correlationId: 'r1' }, 'po');

  expect(lines.map((line) => JSON.parse(line))).toEqual([
    expect.objectContaining({
      level: 'error',
      source: 'po',
      correlationId: 'r1',
      msg: 'Error: Refused:\n[secret],[secret],[secret],[secret]',
      stack: expect.stringContaining('json-logger.spec'),
    }),
  ]);
  for (const text of [...secrets, 'private']) expect(lines[0]).not.toContain(text);
});
