import { z } from 'zod';
import { defineTool, prose, standing, title, upsert } from '#agent';
import { soleItem } from '#domain';
import { needsMap } from './needs-map.js';

const actor = z.strictObject({
  name: title,
  kind: z.enum(['person', 'system']),
  description: prose.optional().describe('What it does with the system'),
  retired: standing.retired,
});

export const createC4Diagram = defineTool({
  name: 'create_c4_diagram',
  description:
    'Saves the C4 context: the system, and the people and outside systems around it. Actors merge by name. Code draws the containers from the module map.',
  input: { systemName: title, description: prose, actors: z.array(actor) },
  unavailable: needsMap,
  run({ actors, ...system }, { project, feature, merge, event }) {
    const merged = upsert<z.infer<typeof actor>>(
      soleItem(project, feature, 'c4')?.actors,
      actors,
      ({ name }) => name,
    );
    const live = merged.flatMap(({ retired, ...kept }) => (retired ? [] : [kept]));
    return {
      text: `Saved the diagram, with ${live.length} actors.`,
      events: [event('artifact.c4_diagram', merge.sole('c4', { ...system, actors: live }))],
    };
  },
});
