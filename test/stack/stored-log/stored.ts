import { readdirSync, readFileSync } from 'node:fs';
import { payloadSchemas, sitePayloadSchemas } from '#domain';
import { packagePath } from '#settings';
import { readBackup } from '../../../libs/launcher/src/backup/read-file.js';
import { entryOf } from '../../../libs/log/src/commit.js';

const folder = packagePath('test/stack/stored-log');

export const filesOf = (version: string) => ({
  log: `${folder}/${version}.backup.gz`,
  facts: `${folder}/${version}.facts.jsonl`,
});

export const storedVersions = () =>
  readdirSync(folder).flatMap((name) => /^(.*)\.backup\.gz$/.exec(name)?.[1] ?? []);

/** Each event, with the kind of its subject: `project`, `site` or `access`. */
export async function eventsIn(file: string): Promise<any[]> {
  const events = [];
  for await (const record of readBackup(file)) {
    if (!('commit' in record)) continue;
    const kind = record.subject.split('.')[1];
    events.push(
      ...entryOf<object>(record.subject, 0, record.commit).events.map((each) => ({ ...each, kind })),
    );
  }
  return events;
}

export const schemas = { project: payloadSchemas, site: sitePayloadSchemas };

/** The types in the catalogues that none of these events has. */
export function typesMissingFrom(events: any[]): string[] {
  // Access events are declared only as a TypeScript type.
  const ofAccess = readFileSync(packagePath('libs/access/src/state.ts'), 'utf8').match(/(?<=type: ')[\w.]+/g);
  const declared = [
    ...Object.entries(schemas).flatMap(([kind, of]) => Object.keys(of).map((type) => `${kind} ${type}`)),
    ...ofAccess.map((type) => `access ${type}`),
  ];
  const held = new Set(events.map(({ kind, type }) => `${kind} ${type}`));
  return declared.filter((type) => !held.has(type));
}
