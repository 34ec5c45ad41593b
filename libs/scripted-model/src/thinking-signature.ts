import { createHmac } from 'node:crypto';
import { invalidRequest } from './api-error.js';
import { digestPrefixes, type Prompt } from './prompt.js';

// Fixed, so that a transcript outlives the server that signed it. It detects accidents, not forgers.
const SECRET = 'mutirao-scripted-model';

const sign = (prefixDigest: string, thinking: string): string =>
  createHmac('sha256', SECRET).update(prefixDigest).update(thinking).digest('base64');

export const signThinking = (prompt: Prompt, thinking: string): string =>
  sign(digestPrefixes(prompt, [prompt.length])(prompt.length), thinking);

export function checkThinking(prompt: Prompt): void {
  const thoughts = prompt.flatMap(({ source }, partsBefore) =>
    source?.block.type === 'thinking' ? [{ ...source, block: source.block, partsBefore }] : [],
  );
  const digestOf = digestPrefixes(
    prompt,
    thoughts.map(({ partsBefore }) => partsBefore),
  );
  for (const { block, message, position, partsBefore } of thoughts) {
    if (block.signature === sign(digestOf(partsBefore), block.thinking)) continue;
    throw invalidRequest(
      `messages.${message}.content.${position}: Invalid \`signature\` in \`thinking\` block. ` +
        'The block, or the tools, system prompt or messages before it, changed since it was written.',
    );
  }
}
