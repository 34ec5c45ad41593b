import { z } from 'zod';
import { designTokens } from './design-tokens.js';

const keys = z.array(z.string());

/** The version of a source that an item was made against. */
export const link = z.object({ key: z.string(), version: z.int() });
export type Link = z.infer<typeof link>;

const versioned = { key: z.string(), version: z.int(), links: z.array(link), retired: z.boolean() };

const rule = z.object({
  ...versioned,
  title: z.string(),
  description: z.string(),
  kind: z.enum(['rule', 'constraint', 'question']),
  /** `confirmed`: a person wrote or confirmed it directly. `imported`: quoted from a document. */
  source: z.enum(['stated', 'assumed', 'confirmed', 'imported']),
  quote: z.string().optional(),
  messageId: z.string().optional(),
  /** `id` is that of the message that brought it. */
  document: z.object({ id: z.string(), name: z.string(), line: z.int() }).optional(),
});

const brief = z.object({
  ...versioned,
  title: z.string(),
  summary: z.string(),
  audience: z.string().optional(),
  successMeasures: z.array(z.string()),
  outOfScope: z.array(z.string()),
  rules: keys,
});

const epic = z.object({ ...versioned, title: z.string() });

const story = z.object({
  ...versioned,
  epic: z.string(),
  title: z.string(),
  description: z.string(),
  priority: z.literal([1, 2, 3]),
  later: z.boolean(),
  rules: keys,
  criteria: z.array(z.object({ given: z.string(), when: z.string(), then: z.string() })),
  screens: z.array(z.string()),
});

const backlog = z.object({
  ...versioned,
  summary: z.string(),
  epics: z.array(link),
  stories: z.array(link),
  uncoveredRules: keys,
  prototypePending: z.boolean(),
});

const screen = z.object({ ...versioned, id: z.string(), name: z.string(), html: z.string(), rules: keys });

const prototype = z.object({
  ...versioned,
  personas: z.array(z.object({ name: z.string(), goal: z.string(), frustration: z.string().optional() })),
  jornadas: z.array(
    z.object({
      title: z.string(),
      persona: z.string(),
      steps: z.array(z.object({ screen: z.string(), action: z.string() })),
    }),
  ),
  prototipo: z.object({
    telas: z.array(screen),
    anotacoes: z.array(z.object({ screen: z.string(), text: z.string() })),
  }),
  resumo: z.string(),
});

const module = z.object({
  ...versioned,
  name: z.string(),
  stack: z.string(),
  responsibility: z.string(),
  dependsOn: z.array(z.string()),
  stories: keys,
  path: z.string().optional(),
});

const map = z.object({ ...versioned, modules: z.array(module) });

const c4 = z.object({
  ...versioned,
  systemName: z.string(),
  description: z.string(),
  actors: z.array(
    z.object({ name: z.string(), kind: z.enum(['person', 'system']), description: z.string().optional() }),
  ),
});

const image = z.object({
  ...versioned,
  image: z.string(),
  rationale: z.string(),
  cpus: z.number().optional(),
  memoryMb: z.int().optional(),
});

const decision = z.object({
  ...versioned,
  title: z.string(),
  context: z.string(),
  decision: z.string(),
  consequences: z.string(),
  alternatives: z.array(z.string()),
  rules: keys,
});

const task = z.object({
  ...versioned,
  title: z.string(),
  description: z.string(),
  module: z.string(),
  stories: keys,
  dependsOn: keys,
  size: z.enum(['S', 'M', 'L']).optional(),
  /** The finished task whose work this one brings up to date. */
  followUpOf: z.string().optional(),
});

const plan = z.object({ ...versioned, summary: z.string(), tasks: z.array(task), waves: z.array(keys) });

const page = z.object({
  ...versioned,
  siteId: z.string(),
  screen: z.string(),
  taskId: z.string(),
  path: z.string(),
  commit: z.string(),
  summary: z.string(),
});

/** The project's own look. Withdrawing it goes back to Mutirão's. */
const tokens = z.object({ ...versioned, ...designTokens.shape });

/** Screens, modules and tasks have no event of their own: they are parts of a prototype, a map and a plan. */
export const itemSchemas = {
  rule,
  brief,
  epic,
  story,
  backlog,
  prototype,
  screen,
  map,
  module,
  c4,
  image,
  decision,
  plan,
  task,
  page,
  tokens,
};

export type ItemType = keyof typeof itemSchemas;
export type Content<T extends ItemType> = z.infer<(typeof itemSchemas)[T]>;

export const artifactEvents = {
  'artifact.business_rule': rule,
  'artifact.product_brief': brief,
  'artifact.epic': epic,
  'artifact.story': story,
  'artifact.backlog': backlog,
  'artifact.prototipo_navegavel': prototype,
  'artifact.module_map': map,
  'artifact.c4_diagram': c4,
  'artifact.project_image': image,
  'artifact.decision_record': decision,
  'execution.plan_proposed': plan,
  'artifact.page_published': page,
  'artifact.design_tokens': tokens,
};

export const itemTypeOf = {
  'artifact.business_rule': 'rule',
  'artifact.product_brief': 'brief',
  'artifact.epic': 'epic',
  'artifact.story': 'story',
  'artifact.backlog': 'backlog',
  'artifact.prototipo_navegavel': 'prototype',
  'artifact.module_map': 'map',
  'artifact.c4_diagram': 'c4',
  'artifact.project_image': 'image',
  'artifact.decision_record': 'decision',
  'execution.plan_proposed': 'plan',
  'artifact.page_published': 'page',
  'artifact.design_tokens': 'tokens',
} as const satisfies Record<keyof typeof artifactEvents, ItemType>;
