import type { IncomingMessage } from 'node:http';
import type { MessageCreateParams } from '@anthropic-ai/sdk/resources/messages';
import { ApiError, invalidRequest } from './api-error.js';
import { findBreakpoints, type Breakpoint } from './breakpoints.js';
import { checkConversation } from './conversation-rules.js';
import { flattenPrompt, tokensOf, type Prompt } from './prompt.js';
import { checkShape } from './request-shape.js';
import { checkThinking } from './thinking-signature.js';

// The same on every start, so that a client carries on against a restarted server.
export const API_KEY = 'sk-scripted-model-not-a-secret';

export interface AdmittedRequest {
  body: MessageCreateParams;
  prompt: Prompt;
  breakpoints: Breakpoint[];
}

export function checkRoute({ method, url = '' }: IncomingMessage): void {
  if (method !== 'POST' || url.split('?')[0] !== '/v1/messages') {
    throw new ApiError(404, 'not_found_error', 'The scripted model serves only POST /v1/messages');
  }
}

export function checkKey({ headers }: IncomingMessage): void {
  if (headers.authorization === `Bearer ${API_KEY}` || headers['x-api-key'] === API_KEY) return;
  throw new ApiError(401, 'authentication_error', 'invalid API key');
}

/** Throws the error that the real API would answer this body with. */
export function admit(body: unknown, contextTokens: number): AdmittedRequest {
  checkShape(body);
  checkConversation(body.messages);
  const prompt = flattenPrompt(body);
  const breakpoints = findBreakpoints(prompt, body.cache_control);
  checkThinking(prompt);
  if (tokensOf(prompt) > contextTokens) {
    throw invalidRequest(`prompt is too long: ${tokensOf(prompt)} tokens > ${contextTokens} maximum`);
  }
  return { body, prompt, breakpoints };
}
