import type { ContentBlockParam, ImageBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { TranscriptMessage } from '#agent';

const scheme = 'object:';

/** In the log, an image is only the name of a JPEG in the object store. */
export const imageBlock = (file: string): ImageBlockParam => ({
  type: 'image',
  source: { type: 'url', url: scheme + file },
});

/** Puts the images' bytes in, fetching each once. */
export function withImages(fetch: (file: string) => Promise<Buffer>) {
  const fetched = new Map<string, Promise<Buffer>>();

  async function resolve<Block extends { type: string }>(given: Block): Promise<Block> {
    const block = given as unknown as ContentBlockParam;
    if (block.type === 'tool_result' && Array.isArray(block.content)) {
      return { ...given, content: await Promise.all(block.content.map(resolve)) };
    }
    if (block.type !== 'image' || block.source.type !== 'url') return given;
    const file = block.source.url.slice(scheme.length);
    const bytes = fetched.get(file) ?? fetch(file);
    fetched.set(file, bytes);
    return {
      ...given,
      source: { type: 'base64', media_type: 'image/jpeg', data: (await bytes).toString('base64') },
    };
  }

  return (messages: TranscriptMessage[]): Promise<TranscriptMessage[]> =>
    Promise.all(
      messages.map(async ({ role, content }) => ({ role, content: await Promise.all(content.map(resolve)) })),
    );
}
