import { z } from 'zod';
import {
  changedSincePlan,
  changedSources,
  type Feature,
  isVisibleTo,
  type Item,
  itemSchemas,
  type ItemType,
  liveItems,
  planAction,
  type Project,
  rulesWithoutStory,
  screensWithoutStory,
  storiesLeftOut,
} from '#domain';
import {
  c4ContainerDiagram,
  c4ContextDiagram,
  moduleMapDiagram,
  type PrototypeView,
  prototypeView,
} from '#render';
import type { Runtime } from '#service';
import { liveUrl } from '#site';
import { view } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { action } from '../sessions/session.views.js';

const placed = { eventId: z.string().describe('The event that holds this version') };
const diagram = z.string().optional().describe('Mermaid source');
const keys = z.array(z.string());
const rule = view('Rule', itemSchemas.rule.extend(placed));
const story = view('Story', itemSchemas.story.extend(placed));

export const artifactsView = view(
  'Artifacts',
  z.object({
    featureId: z.string(),
    rules: z.array(rule),
    brief: view('Brief', itemSchemas.brief.extend(placed)).optional(),
    epics: z.array(view('Epic', itemSchemas.epic.extend(placed))),
    stories: z.array(story),
    withdrawn: z.object({ rules: z.array(rule), stories: z.array(story) }),
    backlog: view('Backlog', itemSchemas.backlog.extend(placed)).optional(),
    prototype: view('Prototype', itemSchemas.prototype.extend(placed)).optional(),
    map: view('ModuleMap', itemSchemas.map.extend(placed)).optional(),
    c4: view('C4', itemSchemas.c4.extend(placed)).optional(),
    image: view('Image', itemSchemas.image.extend(placed)).optional(),
    decisions: z.array(view('Decision', itemSchemas.decision.extend(placed))),
    plan: view('Plan', itemSchemas.plan.extend(placed)).optional(),
    pages: z.array(
      view(
        'Page',
        itemSchemas.page.extend({
          ...placed,
          url: z.string().optional(),
          stale: keys.describe('The sources that changed after it was published'),
        }),
      ),
    ),
    uncovered: z.object({ rules: keys, screens: keys, storiesWithoutModule: keys, storiesWithoutTask: keys }),
    changedSincePlan: keys,
    planAction: action
      .extend({ sessionId: z.string() })
      .optional()
      .describe('The decision on the current plan'),
    diagrams: z.object({ context: diagram, containers: diagram, modules: diagram }),
  }),
);

export function artifactsOf(
  { sitesUrl, settings: { sites } }: Runtime,
  project: Project,
  feature: Feature,
): z.infer<typeof artifactsView> {
  const all = <T extends ItemType>(type: T) => liveItems(project, feature, type).map(withoutBookkeeping);
  const retired = Object.values(project.items).filter((item) => item.retired && isVisibleTo(item, feature));
  return {
    featureId: feature.id,
    rules: all('rule'),
    brief: all('brief')[0],
    epics: all('epic'),
    stories: all('story'),
    withdrawn: {
      rules: retired.filter((item) => item.type === 'rule').map(withoutBookkeeping<'rule'>),
      stories: retired.filter((item) => item.type === 'story').map(withoutBookkeeping<'story'>),
    },
    backlog: all('backlog')[0],
    prototype: all('prototype')[0],
    map: all('map')[0],
    c4: all('c4')[0],
    image: all('image')[0],
    decisions: all('decision'),
    plan: all('plan')[0],
    pages: all('page').map((page) => {
      const site = sites.find(({ id }) => id === page.siteId);
      return {
        ...page,
        url: site && liveUrl(sitesUrl, sites, site, page.path),
        stale: changedSources(project, page),
      };
    }),
    uncovered: {
      rules: rulesWithoutStory(project, feature),
      screens: screensWithoutStory(project, feature),
      storiesWithoutModule: storiesLeftOut(project, feature, liveItems(project, feature, 'module')),
      storiesWithoutTask: storiesLeftOut(project, feature, liveItems(project, feature, 'task')),
    },
    changedSincePlan: changedSincePlan(project, feature),
    planAction: decisionOnPlan(project, feature),
    diagrams: {
      context: c4ContextDiagram(project, feature),
      containers: c4ContainerDiagram(project, feature),
      modules: moduleMapDiagram(project, feature),
    },
  };
}

export function requiredPrototype(...choice: Parameters<typeof prototypeView>): PrototypeView {
  const prototype = prototypeView(...choice);
  if (prototype) return prototype;
  throw new Problem(
    'artifact_not_found',
    'This feature has no prototype yet. Accept the handoff to the UX designer.',
  );
}

function decisionOnPlan(project: Project, feature: Feature) {
  const decision = planAction(project, feature);
  if (!decision) return undefined;
  const { featureId, approval, ...shown } = decision;
  return shown;
}

function withoutBookkeeping<T extends ItemType>({ type, seq, featureIds, substances, ...content }: Item<T>) {
  return content;
}
