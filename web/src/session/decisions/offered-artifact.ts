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
