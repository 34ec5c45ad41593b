import type { EventOf, ProjectEvent } from '../../api/types';

/** The artifacts that a card can present, each with the page that shows it whole. */
export const pageOf = {
  'artifact.product_brief': 'brief',
  'artifact.backlog': 'backlog',
  'artifact.prototipo_navegavel': 'prototype',
  'artifact.module_map': 'architecture',
  'execution.plan_proposed': 'plan',
} as const;

export type Offered = EventOf<keyof typeof pageOf>;

export const findOffered = (events: readonly ProjectEvent[], id: string | null) =>
  events.findLast((event): event is Offered => event.id === id && event.type in pageOf);

/** The earlier version of this artifact that was last accepted for an agent. */
export function lastAccepted(
  events: readonly ProjectEvent[],
  artifact: Offered,
  agent: string,
): Offered | undefined {
  const accepted = new Set(
    events.flatMap(({ type, payload }) =>
      type === 'handoff.accepted' && payload.toAgent === agent ? payload.handoffId : [],
    ),
  );
  return events
    .flatMap(({ type, payload }) =>
      type === 'handoff.offered' && accepted.has(payload.handoffId)
        ? (findOffered(events, payload.artifactId) ?? [])
        : [],
    )
    .findLast(
      ({ payload }) => payload.key === artifact.payload.key && payload.version < artifact.payload.version,
    );
}

function partsOf({
  type,
  payload,
}: Offered): { key: string; version: number; name?: string; retired?: boolean }[] {
  switch (type) {
    case 'artifact.product_brief':
      return payload.links;
    case 'artifact.backlog':
      return payload.stories;
    case 'artifact.prototipo_navegavel':
      return payload.prototipo.telas;
    case 'artifact.module_map':
      return payload.modules;
    case 'execution.plan_proposed':
      return payload.tasks;
  }
}

export const liveParts = (artifact: Offered) => partsOf(artifact).filter(({ retired }) => !retired);

export function changesBetween(before: Offered, after: Offered) {
  const [old, current] = [liveParts(before), liveParts(after)];
  const versionIn = (parts: typeof old, wanted: string) => parts.find(({ key }) => key === wanted)?.version;
  return [
    ...current.flatMap((part) => {
      const version = versionIn(old, part.key);
      return version === part.version ? [] : ({ ...part, change: version ? 'revised' : 'added' } as const);
    }),
    ...old.flatMap((part) => (versionIn(current, part.key) ? [] : ({ ...part, change: 'removed' } as const))),
  ];
}
