// `npm run record:log` plays the scenes on a real stack, and stores its log and facts under this version.
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageVersion } from '#settings';
import { finished } from '../../support/processes.js';
import { factsOf } from './facts.js';
import { scenes } from './scenes.js';
import { useStage } from './stage.js';
import { eventsIn, filesOf, typesMissingFrom } from './stored.js';

const stage = useStage();
const played = new Set<string>();

it.each(Object.keys(scenes))('plays %s', async (name) => {
  await scenes[name](stage);
  played.add(name);
});

it('stores a log that holds every event type', async () => {
  expect([...played]).toEqual(Object.keys(scenes));
  const { world, site, tokens } = stage;
  const facts = await factsOf(world.client, site.id, tokens);
  const log = join(world.folder, 'log.gz');
  expect(await finished(['backup', log], {}, world.folder)).toMatchObject({ code: 0 });
  // A scene that left work running would give facts of another moment than the log's.
  expect(await factsOf(world.client, site.id, tokens)).toEqual(facts);

  const files = filesOf(packageVersion);
  await copyFile(log, files.log);
  await writeFile(files.facts, facts.map((fact) => `${JSON.stringify(fact)}\n`).join(''));
  expect(typesMissingFrom(await eventsIn(log))).toEqual([]);
});
