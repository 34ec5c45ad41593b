import type {
  ContentBlockParam,
  MessageParam,
  ToolResultBlockParam,
} from '@anthropic-ai/sdk/resources/messages';

interface ShownItem {
  type: string;
  title?: string;
  screens?: string[];
}

/** All that the script remembers: a stopped call leaves no trace here, so a retry finds the same step. */
export interface Transcript {
  /** The kinds of the notes from code that this call has to answer. */
  events: string[];
  /** What a tool refused in this turn, if the script has not tried again since. */
  refusal: string | undefined;
  hasHeard: (text: string) => boolean;
  hasSaid: (text: string) => boolean;
  /** The items of a type that the agent has been shown. */
  shown: (type: string) => ShownItem[];
  /** The inputs of a tool's successful calls. */
  saved: (tool: string) => unknown[];
  /** A site's file, if the last response read it. */
  justRead: (path: string) => string | undefined;
}

const blocksOf = ({ content }: MessageParam): ContentBlockParam[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const textsOf = (messages: MessageParam[]): string[] =>
  messages.flatMap(blocksOf).flatMap((block) => (block.type === 'text' ? block.text : []));

const eventKind = (text: string) => /^<event kind="(\w+)">/.exec(text)?.[1];

export function readTranscript(messages: MessageParam[]): Transcript {
  const blocks = messages.flatMap(blocksOf);
  const received = messages.filter(({ role }) => role === 'user');
  const heard = textsOf(received);
  const said = textsOf(messages.filter(({ role }) => role === 'assistant'));
  const items = heard
    .filter((text) => text.startsWith('<items>\n'))
    .flatMap((text) => text.split('\n').filter((line) => line.startsWith('{')))
    .map((line) => JSON.parse(line) as ShownItem);
  const succeeded = new Set(
    blocks.flatMap((block) => (block.type === 'tool_result' && !block.is_error ? block.tool_use_id : [])),
  );

  return {
    events: textsOf(received.slice(-1)).flatMap((text) => eventKind(text) ?? []),
    refusal: refusalInThisTurn(received.flatMap(blocksOf)),
    hasHeard: (text) => heard.some((block) => block.includes(text)),
    hasSaid: (text) => said.includes(text),
    shown: (type) => items.filter((item) => item.type === type),
    saved: (tool) =>
      blocks.flatMap((block) =>
        block.type === 'tool_use' && block.name === tool && succeeded.has(block.id) ? [block.input] : [],
      ),
    justRead: (path) => fileIn(messages.slice(-2).flatMap(blocksOf), path),
  };
}

function fileIn(exchange: ContentBlockParam[], path: string): string | undefined {
  const call = exchange
    .filter((block) => block.type === 'tool_use')
    .find(({ name, input }) => name === 'read_file' && (input as { path: string }).path === path);
  const result = exchange
    .filter((block) => block.type === 'tool_result')
    .find(({ tool_use_id, is_error }) => tool_use_id === call?.id && !is_error);
  return result && textOf(result);
}

/** One turn's last results share a message with the next one's opening, so only what follows that counts. */
function refusalInThisTurn(received: ContentBlockParam[]): string | undefined {
  const opening = received.findLastIndex(
    (block) => block.type === 'text' && eventKind(block.text) !== 'reminder',
  );
  const refused = received
    .slice(opening + 1)
    .filter((block) => block.type === 'tool_result')
    .find((result) => result.is_error);
  return refused && textOf(refused);
}

function textOf({ content = '' }: ToolResultBlockParam): string {
  return typeof content === 'string'
    ? content
    : content.map((part) => ('text' in part ? part.text : '')).join('\n');
}
