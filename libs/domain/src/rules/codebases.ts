import { type Context, type Decision, eventsAt, refuse, wholeProject } from '../decision.js';
import type { DesignTokens } from '../events/design-tokens.js';
import type { Project } from '../state/project.js';
import { designTokensOf, setDesignTokens } from './design-tokens.js';

export interface CodebaseChoice {
  codebase: string | null;
  /** Those found in it. */
  tokens?: DesignTokens;
}

export function chooseCodebase(
  project: Project,
  { codebase, tokens }: CodebaseChoice,
  context: Context,
): Decision {
  if (project.script) {
    return refuse('scripted_example', 'The worked example has no codebase. Create a project for your own.');
  }
  const look = tokens && !designTokensOf(project) ? setDesignTokens(project, tokens, context).events : [];
  return { events: [eventsAt(context, wholeProject)('codebase.chosen', { codebase }), ...look] };
}

export const pinnedCommit = ({ repository }: Project, featureId: string): string | undefined =>
  repository.codebase?.pins[featureId];
