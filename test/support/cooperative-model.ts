import { changedSources, isFinished, liveItems, storiesPutOff, traceOf, workOf } from '#domain';
import { call, offer, story, task } from './small-product.js';
import type { World } from './world.js';

/** The calls of a model that does all that its update asks. With `rewords`, it revises where it could reconfirm. */
export function cooperativeCalls(world: World, agent: string, rewords: boolean) {
  const { project, feature, item } = world;
  const work = workOf(project, feature, agent).map(item);
  const of = (type: string) => work.filter((each) => each.type === type);
  const live = (keys: string[]) => keys.filter((key) => !item(key).retired);
  const stamp = `at ${world.log.length}`;
  const renewed = (field: string) => (rewords ? { [field]: `Reworded ${stamp}.` } : { reconfirm: true });
  const isOwn = (key: string) => item(key).featureIds.includes(feature.id);
  const [module] = liveItems(project, feature, 'module');

  switch (agent) {
    case 'criativo':
      return [call('write_brief', {})];
    case 'ux-designer': {
      const telas = of('screen').map(({ id, rules, html }) => ({
        id,
        rules: live(rules),
        ...(rewords ? { html: `${html}<p>${stamp}</p>` } : { reconfirm: true }),
      }));
      return [call('propose_prototype', { prototipo: { telas } })];
    }
    case 'po': {
      // The first rule is never withdrawn, so an orphan can fall back on it.
      const stories = [
        ...of('story').map(({ key, rules }) => ({
          key,
          rules: live(rules).length > 0 ? live(rules) : ['BR-1'],
          ...renewed('description'),
        })),
        ...of('rule').map(({ key }) => story(`serve ${key} ${stamp}`, [key])),
        ...of('screen').map(({ id }) => story(`see ${id} ${stamp}`, ['BR-1'], { screens: [id] })),
      ];
      const epic = Object.values(project.items).find(({ type, key }) => type === 'epic' && isOwn(key));
      return [call('write_backlog', { epics: [{ key: epic.key, retired: false, stories }] }), offer];
    }
    case 'arquiteto': {
      const stories = [...live(module.stories).filter(isOwn), ...of('story').map(({ key }) => key)];
      return [
        ...of('decision').map(({ key, rules }) =>
          call('record_decision', { key, rules: live(rules), ...renewed('decision') }),
        ),
        call('create_module_map', { modules: [{ name: module.name, stories, reconfirm: true }] }),
        offer,
      ];
    }
    default: {
      const open = of('task').filter(({ key }) => !isFinished(project, key));
      const { uncovered } = traceOf(project, feature);
      const tasks = [
        ...open.map((each) => ({
          key: each.key,
          stories: live(each.stories).filter((key) => !storiesPutOff(project, each).includes(key)),
          ...(changedSources(project, each).length > 0 && renewed('description')),
        })),
        ...of('story').flatMap(({ key }) =>
          uncovered.get(key).includes('task') ? task(`${key} ${stamp}`, [key]) : [],
        ),
      ];
      return [call('propose_execution_plan', { summary: 'Again', tasks })];
    }
  }
}
