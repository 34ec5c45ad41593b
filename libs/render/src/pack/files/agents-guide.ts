import { type Block, bullets, numbered, section } from '../markdown.js';
import type { Pack } from '../pack.js';

/** Coding agents obey this file, so it holds no text from a person or a model: not even the title. */
export const agentsGuide = ({ words: { guide } }: Pack): Block => [
  guide.purpose,
  section(2, guide.stepsTitle, numbered(guide.steps)),
  section(2, guide.doubtsTitle, bullets(guide.doubts)),
  section(2, guide.limitsTitle, bullets(guide.limits)),
];
