import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const root = dirname(require.resolve('#manifest'));

export const packageVersion = (require('#manifest') as { version: string }).version;

/** A file that ships with the product, found alike from the source and from `dist/`. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);
