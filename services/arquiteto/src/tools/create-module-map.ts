import { z } from 'zod';
import { defineTool, names, prose, standing, title, type ToolContext } from '#agent';
import { findCycle, itemOf, listed, liveItems, moduleKey, storiesLeftOut } from '#domain';
import { checkedPath } from './module-path.js';

const module = z.strictObject({
  name: title,
  stack: prose.optional().describe('Needed for a new module'),
  responsibility: prose.optional().describe('Needed for a new module'),
  dependsOn: names.optional().describe('Names of modules'),
  stories: names.optional().describe("Keys of this feature's stories that it takes on"),
  path: title.optional().describe('Its folder in the repository, or the one that it will have'),
  new: z
    .boolean()
    .optional()
    .describe('Only with a <codebase>: true if its path is not there yet, and the plan is to create it'),
  ...standing,
});

export const createModuleMap = defineTool({
  name: 'create_module_map',
  description:
    'Saves a new version of the module map. Modules merge by name, and those that you leave out stay. The result names the stories that no module takes on.',
  input: { modules: z.array(module).min(1) },
  run(input, tool) {
    const { project, feature, merge, event } = tool;
    const isElsewhere = (key: string) =>
      itemOf(project, 'story', key)?.featureIds.includes(feature.id) === false;
    for (const given of input.modules) {
      const { retired, reconfirm, stories, new: isNew, ...fields } = given;
      const key = moduleKey(fields.name);
      // Features share the map, so one feature's list of stories leaves the others' in place.
      const ofOtherFeatures = itemOf(project, 'module', key)?.stories.filter(isElsewhere) ?? [];
      const write = {
        fields: {
          ...fields,
          path: checkedPath(given, tool),
          stories: stories && [
            ...ofOtherFeatures,
            ...stories.filter((story) => !ofOtherFeatures.includes(story)),
          ],
        },
        defaults: { dependsOn: [], stories: [] },
        retired,
        reconfirm,
      };
      merge.named(
        'module',
        key,
        {
          ...write,
          sources: (merged, label) => [
            ...ofOtherFeatures,
            ...merge.cite(
              'story',
              merged.stories.filter((story) => !ofOtherFeatures.includes(story)),
              label,
            ),
          ],
        },
        `The module "${fields.name}"`,
      );
    }

    showOthersModules(tool);
    const modules = merge.live('module');
    const graph = new Map(modules.map(({ name, dependsOn }) => [name, dependsOn]));
    for (const { name, dependsOn } of modules) {
      const unknown = dependsOn.filter((dependency) => !graph.has(dependency));
      if (unknown.length === 0) continue;
      merge.problems.push(
        `"${name}" depends on ${listed(unknown)}: no such module. Modules: ${listed([...graph.keys()])}.`,
      );
    }
    const cycle = findCycle(graph);
    if (cycle)
      merge.problems.push(
        `Modules depend on each other in a cycle: ${cycle.join(' → ')}. Remove one dependency.`,
      );
    if (modules.length === 0) merge.problems.push('The map needs at least one module.');

    const map = merge.sole('map', { modules });
    return {
      text: `Saved version ${map.version} of the map. Stories with no module: ${listed(storiesLeftOut(project, feature, modules))}.`,
      events: [event('artifact.module_map', map)],
    };
  },
});

/** Two architects may write at once. The later one must not add, under another name, what it never saw. */
function showOthersModules({ project, feature, merge, seen }: ToolContext): void {
  const adds = merge.changed('module').some(({ version }) => version === 1);
  const unknown = liveItems(project, feature, 'module').filter(
    (module) => seen(module.key) === undefined && !merge.outdated.includes(module),
  );
  if (unknown.length === 0 || (!adds && merge.outdated.length === 0)) return;
  merge.outdated.push(...unknown);
  merge.problems.push(
    `The map has modules that you had not seen, shown below: ${listed(unknown.map(({ name }) => name))}. Use them where they serve, and add only what is still missing.`,
  );
}
