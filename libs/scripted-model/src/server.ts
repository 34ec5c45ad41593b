import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { MessageCreateParams, Usage } from '@anthropic-ai/sdk/resources/messages';
import { admit, API_KEY, checkKey, checkRoute, type AdmittedRequest } from './admission.js';
import { ApiError, isStatusFault, serverError, statusFaults } from './api-error.js';
import { composeMessage } from './message.js';
import { PromptCache } from './prompt-cache.js';
import { checkSurrogates, parseBody, readBody } from './request-body.js';
import { Responder } from './responder.js';
import { toScriptRequest, type Script } from './script.js';

export interface ScriptedModelOptions {
  script: Script;
  port?: number;
  /** The clock that cache entries expire by, in milliseconds. */
  now?: () => number;
  contextTokens?: number;
  /** Keeps every request in `exchanges`, so memory grows with use. */
  record?: boolean;
}

export interface ScriptedModel {
  url: string;
  apiKey: string;
  /** In order of arrival; the outcome is filled in later. Empty without `record`. */
  exchanges: Exchange[];
  /** Drops open connections. */
  close(): Promise<void>;
}

export interface Exchange {
  /** Has no messages when the body was too large or was not JSON. */
  request: MessageCreateParams;
  usage?: Usage;
  /** Why the real API would refuse the request. Scripted faults do not count. */
  rejected?: string;
  /** The client hung up before the end. */
  aborted?: boolean;
}

export async function startScriptedModel(options: ScriptedModelOptions): Promise<ScriptedModel> {
  const { script, port = 0, now = Date.now, contextTokens = 200_000, record = false } = options;
  const cache = new PromptCache(now);
  const exchanges: Exchange[] = [];
  let closed: Promise<void> | undefined;

  async function receive(request: IncomingMessage, exchange: Exchange): Promise<AdmittedRequest> {
    checkRoute(request);
    try {
      const text = await readBody(request);
      exchange.request = parseBody(text) as MessageCreateParams;
      checkKey(request);
      checkSurrogates(text);
      return admit(exchange.request, contextTokens);
    } catch (error) {
      if (error instanceof ApiError) exchange.rejected = error.message;
      throw error;
    } finally {
      if (record && request.complete) exchanges.push(exchange);
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const exchange: Exchange = { request: { model: '', max_tokens: 0, messages: [] } };
    const responder = new Responder(response, () => {
      if (!closed) exchange.aborted = true;
    });
    try {
      const { body, prompt, breakpoints } = await receive(request, exchange);
      const reply = await script(toScriptRequest(body, responder.signal));
      responder.signal.throwIfAborted();
      const { fault } = reply;
      if (isStatusFault(fault)) throw statusFaults[fault];

      const message = composeMessage(
        reply,
        body.model,
        prompt,
        cache.account(body.model, prompt, breakpoints),
      );
      exchange.usage = message.usage;
      await (body.stream ? responder.sendStream(message, fault, reply) : responder.sendWhole(message, fault));
    } catch (error) {
      if (responder.signal.aborted) return;
      responder.sendError(
        error instanceof ApiError
          ? error
          : serverError(error instanceof Error ? error.message : String(error)),
      );
    }
  }

  // Closing an idle connection just as a client reuses it would be a fault that no script asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => void serve(request, response));
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    apiKey: API_KEY,
    exchanges,
    close: () =>
      (closed ??= new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      })),
  };
}
