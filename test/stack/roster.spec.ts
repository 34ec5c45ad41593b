import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Cast } from '../support/cast.js';
import { useStack } from '../support/one-process.js';
import { idea } from '../support/small-product.js';

const cast = new Cast();
const configure = (folder: string, agents: object) =>
  writeFile(join(folder, 'mutirao.config.json'), JSON.stringify({ agents }));
const world = useStack({
  script: cast.script,
  prepare: (folder) => configure(folder, { criativo: { model: 'local-model' } }),
});

it('records a failed implicit acceptance once, without Criativo, and lets the card work when the PO is back', async () => {
  const session = await cast.play(world.client);
  await session.talk(idea);
  await session.post('readiness').expect(202);
  expect(await session.event('agent.error')).toMatchObject({
    actor: { kind: 'system', id: 'aceite-implicito' },
    payload: {
      origin: 'policy',
      reason: 'agent_not_on_roster',
      message: expect.stringContaining('configuration file'),
    },
  });
  expect([(await session.agent('criativo')).status, session.requests.length]).toEqual(['idle', 3]);

  await world.restart(() => configure(world.folder, { criativo: { model: 'local-model' }, po: {} }));
  await session.accept('po');
  await session.event('artifact.backlog');
  expect(await session.events('agent.error')).toHaveLength(1);
});

it("calls an agent's own model, and shows an unknown price as an estimate", async () => {
  const session = await cast.play(world.client);
  await session.talk('Hello');
  expect(session.requests[0].body.model).toBe('local-model');
  expect((await world.client.get(session.project)).body.spendIsEstimate).toBe(true);
});
