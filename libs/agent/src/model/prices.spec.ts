import { findProvider } from '@pydantic/genai-prices';
import { defaultModel } from '#settings';
import { costOf } from './prices.js';

const usage = { inputTokens: 1_000, outputTokens: 100, cacheReadTokens: 10_000, cacheWriteTokens: 2_000 };

it('charges each kind of token at its listed rate, with cache writes that last an hour', () => {
  expect(costOf('claude-haiku-4-5', usage, {})).toEqual({
    costMicros: 1_000 + 500 + 1_000 + 4_000,
    estimated: false,
  });
});

it('charges an unknown model as the dearest known one, as an estimate', () => {
  expect(costOf('my-local-model', usage, {})).toEqual({ costMicros: expect.any(Number), estimated: true });
  expect(costOf('my-local-model', usage, {}).costMicros).toBeGreaterThanOrEqual(
    costOf('claude-opus-4-1', usage, {}).costMicros,
  );
});

it('takes a configured price before any other', () => {
  const prices = { 'claude-haiku-4-5': { input: 10, output: 20 }, free: { input: 0, output: 0 } };
  expect(costOf('claude-haiku-4-5', usage, prices)).toEqual({
    costMicros: 10_000 + 2_000 + 10_000 + 40_000,
    estimated: false,
  });
  expect(costOf('free', usage, prices)).toEqual({ costMicros: 0, estimated: false });
});

it('defaults to the newest Sonnet whose price is known', () => {
  const sonnets = findProvider({ providerId: 'anthropic' })
    .models.map(({ id }) => id)
    .filter((id) => id.startsWith('claude-sonnet-'));
  expect(sonnets.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1)).toBe(defaultModel);
});
