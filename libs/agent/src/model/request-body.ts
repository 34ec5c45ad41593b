import type { MessageCreateParamsNonStreaming } from '@anthropic-ai/sdk/resources/messages';

// Nothing in a transcript changes in place, so each part is encoded once however many calls send it.
const encodings = new WeakMap<object, Buffer>();

function encoded(part: object): Buffer {
  const bytes = encodings.get(part) ?? Buffer.from(JSON.stringify(part));
  encodings.set(part, bytes);
  return bytes;
}

const comma = Buffer.from(',');

/** The JSON of a streamed call, at the price of copying its history instead of encoding it again. */
export function requestBody({ messages, tools, system, ...rest }: MessageCreateParamsNonStreaming): Buffer {
  const fixed = Object.entries({ tools, system }).flatMap(([name, part]) =>
    typeof part === 'object' ? [Buffer.from(`"${name}":`), encoded(part), comma] : [],
  );
  const others = { ...rest, stream: true, ...(typeof system === 'string' && { system }) };
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(others).slice(0, -1)},`),
    ...fixed,
    Buffer.from('"messages":['),
    ...messages.flatMap((message, index) => (index === 0 ? encoded(message) : [comma, encoded(message)])),
    Buffer.from(']}'),
  ]);
}
