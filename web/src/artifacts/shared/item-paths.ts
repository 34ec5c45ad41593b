import { lookUp } from '../../i18n/strings';
import { useProjectScope } from '../../shell/project-scope';

const pageOfPrefix = {
  BR: 'brief',
  BRIEF: 'brief',
  EP: 'backlog',
  ST: 'backlog',
  BACKLOG: 'backlog',
  PROTOTYPE: 'prototype',
  screen: 'prototype',
  page: 'prototype',
  TOKENS: 'prototype',
  MAP: 'architecture',
  C4: 'architecture',
  IMAGE: 'architecture',
  module: 'architecture',
  ADR: 'decisions',
  PLAN: 'plan',
  TK: 'plan',
} as const;

export const pageOf = (key: string) => lookUp(pageOfPrefix, key.split(/[-:]/)[0] ?? '') ?? 'brief';

/** `screen:1:book` and `module:texts` go by their last part. */
export const shortName = (key: string) => key.replace(/^(screen:\d+|module):/, '');

/** Screens, modules and tasks have no list of versions: they change with the artifact that holds them. */
export const hasOwnVersions = (key: string) => !/^(screen:|module:|TK-)/.test(key);

export function useItemPaths() {
  const { pathTo } = useProjectScope();
  return {
    itemPath: (key: string): string => {
      if (key.startsWith('screen:')) return pathTo('prototype', { screen: shortName(key) });
      return pathTo(pageOf(key), /^((BR|EP|ST|ADR|TK)-|module:)/.test(key) ? { item: key } : {});
    },
    versionsPath: (key: string, to?: number, from?: number) =>
      pathTo(`${pageOf(key)}/versions/${encodeURIComponent(key)}`, {
        ...(from !== undefined && { from: String(from) }),
        ...(to !== undefined && { to: String(to) }),
      }),
    tracePath: (key: string) => pathTo('trace', { item: key }),
  };
}
