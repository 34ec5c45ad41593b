import { z } from 'zod';
import {
  changedSincePlan,
  type Feature,
  type Item,
  itemSchemas,
  type ItemType,
  liveItems,
  type Project,
  rulesWithoutStory,
  screensWithoutStory,
  storiesLeftOut,
} from '#domain';
import { view } from '../http/openapi.js';

const placed = { eventId: z.string().describe('The event that holds this version') };
const keys = z.array(z.string());

export const artifactsView = view(
  'Artifacts',
  z.object({
    featureId: z.string(),
    rules: z.array(view('Rule', itemSchemas.rule.extend(placed))),
    brief: view('Brief', itemSchemas.brief.extend(placed)).optional(),
    epics: z.array(view('Epic', itemSchemas.epic.extend(placed))),
    stories: z.array(view('Story', itemSchemas.story.extend(placed))),
    backlog: view('Backlog', itemSchemas.backlog.extend(placed)).optional(),
    prototype: view('Prototype', itemSchemas.prototype.extend(placed)).optional(),
    map: view('ModuleMap', itemSchemas.map.extend(placed)).optional(),
    c4: view('C4', itemSchemas.c4.extend(placed)).optional(),
    image: view('Image', itemSchemas.image.extend(placed)).optional(),
    decisions: z.array(view('Decision', itemSchemas.decision.extend(placed))),
    plan: view('Plan', itemSchemas.plan.extend(placed)).optional(),
    uncovered: z.object({ rules: keys, screens: keys, storiesWithoutModule: keys }),
    changedSincePlan: keys,
  }),
);

export function artifactsOf(project: Project, feature: Feature): z.infer<typeof artifactsView> {
  const all = <T extends ItemType>(type: T) => liveItems(project, feature, type).map(withoutBookkeeping);
  return {
    featureId: feature.id,
    rules: all('rule'),
    brief: all('brief')[0],
    epics: all('epic'),
    stories: all('story'),
    backlog: all('backlog')[0],
    prototype: all('prototype')[0],
    map: all('map')[0],
    c4: all('c4')[0],
    image: all('image')[0],
    decisions: all('decision'),
    plan: all('plan')[0],
    uncovered: {
      rules: rulesWithoutStory(project, feature),
      screens: screensWithoutStory(project, feature),
      storiesWithoutModule: storiesLeftOut(project, feature, liveItems(project, feature, 'module')),
    },
    changedSincePlan: changedSincePlan(project, feature),
  };
}

function withoutBookkeeping<T extends ItemType>({
  type,
  seq,
  featureIds,
  substanceVersion,
  ...content
}: Item<T>) {
  return content;
}
