import { cp, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { transformSync } from '@swc/core';
import { startScriptedModel } from '#scripted-model';
import { packagePath } from '#settings';
import { Cast, toBrief } from '../support/cast.js';
import { Client } from '../support/client.js';
import { useFolders, writeFiles } from '../support/folders.js';
import { testEnvironment } from '../support/one-process.js';
import { killAll, mutirao } from '../support/processes.js';

const newFolder = useFolders();
const cast = new Cast();
const model = await startScriptedModel({
  script: (request) =>
    JSON.stringify(request.body.system).includes('You review the rules')
      ? { text: request.lastText.includes('BR-1') ? 'BR-1 holds.' : 'Nothing more.' }
      : cast.script(request),
});
afterAll(() => model.close());
afterEach(killAll);

/** A copy of the built package, with the example of the architecture page added to it. */
async function packageWithExample(): Promise<string> {
  const page = await readFile(packagePath('docs', 'architecture.md'), 'utf8');
  const section = page.slice(page.indexOf('## Adding an agent'));
  const [role, identity, index] = [...section.matchAll(/```\w+\n([^]*?)```/g)].map(([, code]) => code);

  const root = await newFolder();
  for (const part of ['package.json', 'dist', 'services'])
    await cp(packagePath(part), join(root, part), { recursive: true });
  for (const part of ['node_modules', 'design', 'libs']) await symlink(packagePath(part), join(root, part));

  const flow = 'dist/libs/domain/src/flow.js';
  const compiled = await readFile(join(root, flow), 'utf8');
  writeFiles(root, {
    [flow]: compiled.replace(/export const roles = {[^]*?(?=^};)/m, (roles) => roles + role),
    'services/reviewer/identity.md': identity,
    'dist/services/reviewer/src/index.js': transformSync(index, {
      jsc: { parser: { syntax: 'typescript' }, target: 'es2022' },
    }).code,
  });
  return root;
}

it('runs the agent that the docs add with a folder and an entry in the flow', async () => {
  const server = mutirao(['start'], testEnvironment(model), await newFolder(), await packageWithExample());
  const client = new Client((await server.printed(/ready at (\S+)/))[1]);
  const { body: team } = await client.get('/api/team').expect(200);
  expect(team.agents).toContainEqual(expect.objectContaining({ id: 'reviewer', name: 'Rule reviewer' }));

  const session = await cast.play(client);
  await toBrief(session);
  await session.say('Too early', 'reviewer').expect(403);
  await session.post('handoffs', { toAgent: 'reviewer' }).expect(201);
  await session.accept('reviewer');
  await session.idle();
  await session.talk('Anything else?', 'reviewer');

  const its = async (type: string) =>
    (await session.events(type)).map(({ payload }) => payload).filter(({ agent }) => agent === 'reviewer');
  expect(await its('turn.ended')).toMatchObject([{ outcome: 'done' }, { outcome: 'done' }]);
  expect(await its('agent.response')).toMatchObject([{ text: 'BR-1 holds.' }, { text: 'Nothing more.' }]);
  expect(await session.view()).toMatchObject({ reviewerActive: true });
});
