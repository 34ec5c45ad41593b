import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Script } from '#scripted-model';

const pollMs = 100;

const reply = z.strictObject({
  text: z.string().optional(),
  calls: z.array(z.strictObject({ name: z.string(), input: z.unknown() })).optional(),
});

/**
 * Writes each request to `<id>.request.json`, and answers with `<id>.reply.json` once that is there.
 * The id is a digest of the request, so one that timed out and is sent again waits on the same file.
 */
export function relayThrough(folder: string, tell: (line: string) => void): Script {
  mkdirSync(folder, { recursive: true });
  return async ({ body, signal }) => {
    const request = JSON.stringify(body, null, 2);
    const stem = join(folder, createHash('sha256').update(request).digest('hex').slice(0, 10));
    const [requestPath, replyPath] = [`${stem}.request.json`, `${stem}.reply.json`];
    if (!existsSync(requestPath)) {
      writeFileSync(`${stem}.part`, request);
      renameSync(`${stem}.part`, requestPath);
      tell(`Waiting for ${replyPath}`);
    }

    // A reply that is half saved or mistyped is waited out, so that it costs the turn none of its tries.
    for (let told = ''; ; await sleep(pollMs, undefined, { signal })) {
      if (!existsSync(replyPath)) continue;
      try {
        return reply.parse(JSON.parse(readFileSync(replyPath, 'utf8').trim()));
      } catch (error) {
        const problem = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
        if (problem !== told) tell(`Mend ${replyPath}: ${problem}`);
        told = problem;
      }
    }
  };
}
