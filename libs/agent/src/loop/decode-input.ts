import type { z } from 'zod';

type Schema = z.core.JSONSchema._JSONSchema | z.core.JSONSchema._JSONSchema[] | undefined;

/** Mends two habits of models: an array or object sent as a JSON string, and null for a field left out. */
export function decodeInput(value: unknown, schema: Schema): unknown {
  if (typeof schema !== 'object' || Array.isArray(schema)) return value;
  if (schema.type !== 'array' && schema.type !== 'object') return value;

  const decoded = typeof value === 'string' ? parsedOrAsIs(value) : value;
  if (Array.isArray(decoded)) return decoded.map((entry) => decodeInput(entry, schema.items));
  if (typeof decoded !== 'object' || decoded === null) return decoded;
  return Object.fromEntries(
    Object.entries(decoded)
      .filter(([, field]) => field !== null)
      .map(([name, field]) => [name, decodeInput(field, schema.properties?.[name])]),
  );
}

function parsedOrAsIs(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
