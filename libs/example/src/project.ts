import type { ScriptStep } from '#domain';
import { conversation } from './content/conversation.js';

/** The worked example's project. The workshop is fictional, and its owner's lines are model-written too. */
export const exampleProject: { name: string; language: 'en'; script: ScriptStep[] } = {
  name: 'Roda Livre',
  language: 'en',
  script: conversation.map(({ owner }) => owner),
};
