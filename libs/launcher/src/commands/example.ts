import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { loadSettings, SetupError } from '#settings';
import { narrate } from '../example/narrate.js';
import { publishExampleBrief } from '../example/publish-brief.js';
import { walkExample } from '../example/walk.js';
import type { Gateway } from '../gateway-client.js';
import { startStack } from '../stack.js';
import { stopSignal } from '../stop-signal.js';
import { Teardown } from '../teardown.js';

/** Runs the worked example on a stack of its own, which takes none of the person's data, keys or servers. */
export async function example({ out }: { out: string }): Promise<void> {
  const folder = resolve(out);
  await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
    throw new SetupError(`${folder} cannot be made (${(cause as Error).message}). Choose another --out.`, {
      cause,
    });
  });

  const teardown = new Teardown();
  const interrupted = stopSignal().then(() => 'The example was interrupted.');
  try {
    const scratch = await mkdtemp(join(tmpdir(), 'mutirao-example-'));
    teardown.add(() => rm(scratch, { recursive: true, force: true }));
    const token = randomUUID();
    const settings = loadSettings(
      { PORT: '0', MUTIRAO_OWNER_TOKEN: token, MUTIRAO_NATS_SERVER: loadSettings().natsServerPath },
      scratch,
    );

    console.log(
      'The worked example. Its replies are model-written and replayed from a script; all else really runs.',
    );
    const stack = await startStack(settings, { progress: console.log });
    teardown.add(() => stack.stop());

    const result = await Promise.race([play({ url: stack.url ?? '', token }), interrupted, stack.broken]);
    if (typeof result === 'string') throw new SetupError(result);
    await writePack(unzipSync(result), folder);
    console.log(
      `\nThe delivery pack is in ${folder}\nStart with README.md, and open prototype.html in a browser.\n` +
        'The site was a throwaway copy. To see it and try its briefs, run "mutirao start".',
    );
  } finally {
    await teardown.run();
  }
}

/** Returns the pack alone. The site's changelog has the time in it, so no two runs would write the same files. */
async function play(gateway: Gateway): Promise<Uint8Array> {
  const print = (lines: string[]) => lines.forEach((line) => console.log(line));
  const { pack } = await walkExample(gateway, (event) => print(narrate(event)));
  print(await publishExampleBrief(gateway));
  return pack;
}

/** A folder such as the person's own project may already hold a README.md. */
async function writePack(files: Record<string, Uint8Array>, folder: string): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const existing = await readFile(join(folder, name)).catch(() => undefined);
    if (existing && !existing.equals(content)) {
      throw new SetupError(
        `${join(folder, name)} exists with other content, so nothing was written. Choose an empty --out.`,
      );
    }
  }
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
}
