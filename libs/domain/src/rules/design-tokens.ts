import { type Context, type Decision, eventsAt, wholeProject } from '../decision.js';
import { type DesignTokens, designTokens } from '../events/design-tokens.js';
import { itemOf } from '../items/queries.js';
import type { Item, Project } from '../state/project.js';

const KEY = 'TOKENS';

/** The project's own tokens, unless it has none or they were withdrawn. */
export function designTokensOf(project: Project): Item<'tokens'> | undefined {
  const item = itemOf(project, 'tokens', KEY);
  return item?.retired ? undefined : item;
}

const comparable = (tokens?: DesignTokens) => tokens && JSON.stringify(designTokens.parse(tokens));

/** Replaces the project's tokens, or withdraws them. The same again records nothing. */
export function setDesignTokens(
  project: Project,
  tokens: DesignTokens | undefined,
  context: Context,
): Decision {
  const current = designTokensOf(project);
  if (comparable(current) === comparable(tokens)) return { events: [], id: current?.eventId };

  const event = eventsAt(context, wholeProject)('artifact.design_tokens', {
    key: KEY,
    version: (itemOf(project, 'tokens', KEY)?.version ?? 0) + 1,
    links: [],
    retired: !tokens,
    ...(tokens ?? { file: current?.file ?? '', light: {}, dark: {}, skipped: [] }),
  });
  return { events: [event], id: event.id };
}
