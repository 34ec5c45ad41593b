import { calcPrice, findProvider } from '@pydantic/genai-prices';
import type { Usage } from '#domain';
import type { Price } from '#settings';

const providerId = 'anthropic';
const knownModels = findProvider({ providerId })?.models.map((model) => model.id) ?? [];

export interface Cost {
  costMicros: number;
  estimated: boolean;
}

/** A model with no known price is charged as the dearest known one, so that a budget still binds. */
export function costOf(model: string, usage: Usage, configured: Record<string, Price>): Cost {
  const price = configured[model];
  if (price) return { costMicros: Math.ceil(configuredMicros(price, usage)), estimated: false };
  const listed = listedMicros(model, usage);
  if (listed !== undefined) return { costMicros: listed, estimated: false };
  return { costMicros: Math.max(...knownModels.map((id) => listedMicros(id, usage) ?? 0)), estimated: true };
}

/** A dollar for a million tokens is a micro-dollar for one. */
const configuredMicros = (price: Price, usage: Usage) =>
  usage.inputTokens * price.input +
  usage.outputTokens * price.output +
  usage.cacheReadTokens * (price.cacheRead ?? price.input * 0.1) +
  usage.cacheWriteTokens * (price.cacheWrite ?? price.input * 2);

function listedMicros(model: string, usage: Usage): number | undefined {
  const tokens = {
    input_tokens: usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    cache_write_1h_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
  };
  const price = calcPrice(tokens, model, { providerId });
  return price ? Math.round(price.total_price * 1_000_000) : undefined;
}
