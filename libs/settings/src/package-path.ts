import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('#manifest'));

/** A file that ships with the product, found alike from the source and from `dist/`. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);
