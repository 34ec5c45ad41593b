import type { EventType } from './events/catalogue.js';
import type { ItemType } from './events/artifacts.js';
import { wavesOf } from './items/graph.js';

export interface Role {
  name: string;
  job: string;
  /** Model calls in one turn. */
  cap: number;
  /** What a turn opens with, most important first. */
  reads: ItemType[];
  /** Without these, code says what is awaited and calls no model. */
  requires: ItemType[];
  /** What it brings up to date when a change is applied. */
  owns: ItemType[];
  /** Any of these settles a turn that owes an artifact. With none, the agent only talks. */
  delivers: EventType[];
  offers?: { artifact: ItemType; to: string[] };
  provisionsRepository?: true;
}

export interface Gate {
  id: string;
  severity: 'warning' | 'blocking';
  description: string;
}

/** The one agent that is active from the start of a session, and takes the readiness click. */
export const entryAgent = 'criativo';

/** The one offer that the readiness click accepts. */
export const implicitHandoff = { fromAgent: entryAgent, toAgent: 'po' } as const;

/** In flow order. An agent's id is also its folder under `services/`. */
export const roles: Readonly<Record<string, Role>> = {
  criativo: {
    name: 'Criativo',
    job: 'Draws out the need and records its rules',
    cap: 12,
    reads: ['brief', 'rule'],
    requires: [],
    owns: ['brief'],
    delivers: ['artifact.product_brief'],
    offers: { artifact: 'brief', to: ['po', 'ux-designer'] },
  },
  po: {
    name: 'Product owner',
    job: 'Turns the rules into a backlog',
    cap: 12,
    reads: ['brief', 'rule', 'prototype', 'screen', 'epic', 'story'],
    requires: ['brief'],
    owns: ['story'],
    delivers: ['artifact.story', 'handoff.offered'],
    offers: { artifact: 'backlog', to: ['arquiteto'] },
  },
  'ux-designer': {
    name: 'UX designer',
    job: 'Makes the clickable prototype',
    cap: 14,
    reads: ['brief', 'tokens', 'page', 'rule', 'prototype', 'screen'],
    requires: ['brief'],
    owns: ['screen'],
    delivers: ['artifact.prototipo_navegavel'],
    offers: { artifact: 'prototype', to: ['po', 'dev-lead'] },
  },
  arquiteto: {
    name: 'Architect',
    job: 'Maps the modules and records the decisions',
    cap: 14,
    reads: [
      'brief',
      'backlog',
      'module',
      'c4',
      'image',
      'decision',
      'rule',
      'epic',
      'story',
      'prototype',
      'screen',
    ],
    requires: ['story'],
    owns: ['module', 'decision'],
    delivers: ['artifact.module_map', 'handoff.offered'],
    offers: { artifact: 'map', to: ['dev-lead'] },
    provisionsRepository: true,
  },
  'dev-lead': {
    name: 'Dev lead',
    job: 'Plans the work in waves',
    cap: 14,
    reads: ['brief', 'module', 'image', 'decision', 'plan', 'task', 'story', 'rule', 'prototype', 'screen'],
    requires: ['map', 'story'],
    owns: ['plan', 'task'],
    delivers: ['execution.plan_proposed'],
    provisionsRepository: true,
  },
};

const offeringTo = (agent: string) =>
  Object.keys(roles).filter((other) => roles[other]?.offers?.to.includes(agent));

/** Each agent after all that offer it something, so that no update is overtaken by a later one. */
export const updateOrder = wavesOf(
  new Map(Object.keys(roles).map((agent) => [agent, offeringTo(agent)])),
  1,
).flat();

/** It takes briefs from each site's queue, and holds no conversation. */
export const webDesigner = {
  id: 'web-designer',
  name: 'Web designer',
  job: 'Publishes page briefs to a site',
  cap: 40,
  reviewedBy: 'ux-designer',
} as const;

export const agentIds = [...Object.keys(roles), webDesigner.id];

export const gates = [
  {
    id: 'necessidade-validada',
    severity: 'warning',
    description: 'A person said that the need is right.',
  },
  {
    id: 'plan-approved',
    severity: 'blocking',
    description: 'A person approved the plan. Nothing is committed before that.',
  },
] as const satisfies Gate[];

export const roleOf = (agent: string): Role | undefined =>
  Object.hasOwn(roles, agent) ? roles[agent] : undefined;
