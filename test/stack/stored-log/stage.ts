import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { studio, withoutBrowser } from '../../sites/studio.js';
import { Cast } from '../../support/cast.js';
import { repositoryOf } from '../../support/git-site.js';
import { useStack } from '../../support/one-process.js';

/** A stack with one site and one codebase, for recording a log and for replaying one. */
export function useStage(prepare?: (folder: string) => Promise<void>) {
  const cast = new Cast();
  const sites = studio(() => world.client);
  const site = sites.site({ entry: { mode: 'review' } });
  const world = useStack({
    script: (request) => (request.toolNames.includes('edit_file') ? sites.designer : cast).script(request),
    env: withoutBrowser,
    async prepare(folder) {
      await sites.prepare(folder);
      const file = join(folder, 'mutirao.config.json');
      const codebases = { tools: { path: repositoryOf({ 'src/loans.ts': 'export {};\n' }).root } };
      await writeFile(file, JSON.stringify({ ...JSON.parse(await readFile(file, 'utf8')), codebases }));
      await prepare?.(folder);
    },
  });
  /** Those of people other than the owner, whose standing is among the facts. */
  const tokens: string[] = [];
  return { world, cast, site, designer: sites.designer, tokens };
}

export type Stage = ReturnType<typeof useStage>;
