import { z } from 'zod';

export const title = z.string().trim().min(1).max(200);
export const prose = z.string().trim().min(1).max(10_000);
export const names = z.array(z.string().trim().min(1).max(200)).transform((all) => [...new Set(all)]);

/** Beside an item's key or name, these change its standing and leave its content. */
export const standing = {
  retired: z.boolean().optional().describe('true withdraws an existing item'),
  reconfirm: z
    .boolean()
    .optional()
    .describe(
      'Only for a stale item: true says that it still holds. A new title, priority or link does not say so',
    ),
};

export const keyed = (example: string) => ({
  key: z
    .string()
    .trim()
    .optional()
    .describe(`An existing key such as ${example}, to revise only the fields you send. Leave out to create`),
  ...standing,
});

/** "Saved BR-1 (title), …": the keys that code gave, beside what the model called them. */
export const savedAs = (items: { key: string; title: string; retired: boolean }[]): string =>
  items.length === 0
    ? 'Nothing changed.'
    : `Saved ${items.map(({ key, title, retired }) => `${key} (${retired ? 'retired' : title})`).join('; ')}.`;
