import { readFileSync } from 'node:fs';
import { openApiDocument } from '../../gateway/src/index.js';
import { finished } from '../support/processes.js';
import { ask, type Fact } from './stored-log/facts.js';
import { useStage } from './stored-log/stage.js';
import { eventsIn, filesOf, schemas, storedVersions, typesMissingFrom } from './stored-log/stored.js';

it('has every event type in a stored log; for a new one, add a scene and run "npm run record:log"', async () => {
  const logs = await Promise.all(storedVersions().map((version) => eventsIn(filesOf(version).log)));
  expect(typesMissingFrom(logs.flat())).toEqual([]);
});

describe.each(storedVersions())('the log that version %s wrote', (version) => {
  const files = filesOf(version);
  const lines = readFileSync(files.facts, 'utf8').trimEnd().split('\n');
  const facts = lines.map((line): Fact => JSON.parse(line));
  const { world } = useStage(async (folder) => {
    expect(await finished(['restore', files.log], {}, folder)).toMatchObject({ code: 0 });
  });

  it('holds only events that the schemas take whole', async () => {
    for (const { kind, type, payload } of await eventsIn(files.log)) {
      if (kind === 'access') continue;
      expect({ type, payload: schemas[kind][type]?.parse(payload) }).toMatchObject({ type, payload });
    }
  });

  it('gives the state that it gave then', async () => {
    for (const fact of facts) {
      const { status, body } = await ask(world.client, fact);
      expect({ ...fact, status, ...(fact.holds && { holds: body }) }).toMatchObject({ ...fact });
    }
  });

  it('gives back every event, and can be exported in every format', async () => {
    const events = (await eventsIn(files.log)).filter(({ kind }) => kind === 'project');
    const { parameters } = (await openApiDocument()).paths['/api/projects/{project}/export'].get;
    const formats: string[] = (parameters as any[]).find(({ name }) => name === 'format').schema.enum;
    const exported = new Set<string>();
    for (const id of new Set(events.map(({ projectId }) => projectId))) {
      const exportOf = (format: string) =>
        world.client.get(`/api/projects/${id}/export?format=${format}`).responseType('blob');
      const served = (await exportOf('events').expect(200)).body.toString().trimEnd().split('\n');
      expect(served.map((line) => ({ ...JSON.parse(line), kind: 'project' }))).toMatchObject(
        events.filter(({ projectId }) => projectId === id),
      );
      for (const format of formats) {
        const { status } = await exportOf(format);
        expect([format, status < 500]).toEqual([format, true]);
        if (status === 200) exported.add(format);
      }
    }
    expect([...exported].sort()).toEqual(formats.toSorted());
  });
});
