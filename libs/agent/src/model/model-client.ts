import Anthropic from '@anthropic-ai/sdk';
import type {
  ContentBlock,
  ContentBlockParam,
  Message,
  MessageCreateParamsNonStreaming,
  StopReason,
} from '@anthropic-ai/sdk/resources/messages';
import type { Failure, Usage } from '#domain';
import type { ModelServer } from '#settings';
import { failureOf, isPromptTooLong } from './api-errors.js';
import { plainFetch } from './plain-fetch.js';
import { requestBody } from './request-body.js';

export interface Reply {
  content: ContentBlockParam[];
  stopReason: StopReason;
  usage: Usage;
}

/** A call that broke off after it began is still charged, so every outcome may carry usage. */
export type CallOutcome = { usage?: Usage } & (
  | ({ kind: 'reply' } & Reply)
  | { kind: 'too_long' }
  | { kind: 'aborted' }
  | {
      kind: 'failed';
      failure: Failure;
      /** The SDK retries only what fails before the stream begins. */ midStream: boolean;
    }
);

export class ModelClient {
  private readonly sdk: Anthropic;

  constructor(readonly server: ModelServer) {
    this.sdk = new Anthropic({
      apiKey: server.apiKey,
      authToken: null,
      baseURL: server.baseUrl,
      fetch: plainFetch,
      maxRetries: 3,
      timeout: server.idleMs,
      streamIdleTimeout: server.idleMs,
    });
  }

  /** One smallest call, to learn whether the server, the key and the model work together. */
  async probe(model: string): Promise<Failure | undefined> {
    const params = { model, max_tokens: 16, messages: [{ role: 'user' as const, content: 'Say OK.' }] };
    const outcome = await this.call(params, new AbortController().signal, () => undefined);
    return outcome.kind === 'failed' ? outcome.failure : undefined;
  }

  async call(
    params: MessageCreateParamsNonStreaming,
    signal: AbortSignal,
    onText: (text: string) => void,
  ): Promise<CallOutcome> {
    const stream = this.sdk.messages.stream(
      { ...params, messages: [] },
      { signal, body: requestBody(params), headers: { 'Content-Type': 'application/json' } },
    );
    let begun: Message | undefined;
    let characters = 0;
    stream.on('streamEvent', (event, snapshot) => {
      begun = snapshot;
      if (event.type !== 'content_block_delta') return;
      const {
        text,
        partial_json: json,
        thinking,
      } = event.delta as { text?: string; partial_json?: string; thinking?: string };
      characters += (text ?? json ?? thinking ?? '').length;
      if (text) onText(text);
    });

    try {
      const message = await stream.finalMessage();
      const usage = usageOf(message);
      if (message.stop_reason === null) throw new Error('the stream ended before the response did');
      if (message.stop_reason === 'model_context_window_exceeded') return { kind: 'too_long', usage };
      return {
        kind: 'reply',
        usage,
        stopReason: message.stop_reason,
        content: message.content.flatMap(asParam),
      };
    } catch (error) {
      // The API counts the output only at the end, so that of a broken call is estimated.
      const usage = begun && { ...usageOf(begun), outputTokens: Math.ceil(characters / 4) };
      if (signal.aborted) return { kind: 'aborted', usage };
      if (isPromptTooLong(error)) return { kind: 'too_long' };
      const failure = failureOf(error, Boolean(stream.response));
      // A server's error may echo the request, and the key belongs in no event.
      const message = failure.message.replaceAll(this.server.apiKey, '[key]');
      return { kind: 'failed', usage, failure: { ...failure, message }, midStream: Boolean(stream.response) };
    }
  }
}

/** Compatible servers leave out counts that the API always sends. */
function usageOf({ usage }: { usage?: Partial<Message['usage']> }): Usage {
  return {
    inputTokens: usage?.input_tokens ?? 0,
    outputTokens: usage?.output_tokens ?? 0,
    cacheReadTokens: usage?.cache_read_input_tokens ?? 0,
    cacheWriteTokens: usage?.cache_creation_input_tokens ?? 0,
  };
}

/** A block as it must be sent back. The API refuses blank text, even its own. */
function asParam(block: ContentBlock): ContentBlockParam[] {
  switch (block.type) {
    case 'text':
      return block.text.trim() === '' ? [] : [{ type: 'text', text: block.text.toWellFormed() }];
    case 'tool_use':
      return [{ type: 'tool_use', id: block.id, name: block.name, input: block.input }];
    case 'thinking':
    case 'redacted_thinking':
      return [block];
    default:
      return [];
  }
}
