import { isPortuguese } from '#domain';
import { english, type Words } from './english.js';
import { portuguese } from './portuguese.js';

export type { Words };

export const wordsFor = (language: string): Words => (isPortuguese(language) ? portuguese : english);
