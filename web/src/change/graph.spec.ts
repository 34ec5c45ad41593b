import { graphOf } from './graph';

const types = { said: 'message', BR: 'rule', BRIEF: 'brief', ST: 'story', module: 'module', TK: 'task' };
const sourcesOf = {
  said: [],
  'BR-1': ['said'],
  'BR-2': [],
  'BRIEF-1': ['BR-1', 'BR-2'],
  'ST-1': ['BR-1'],
  'ST-2': ['BR-2'],
  'module:loans': ['ST-1', 'ST-2'],
  'TK-1': ['ST-1', 'module:loans'],
  'TK-2': ['ST-2', 'module:loans'],
};
const graph = graphOf({
  items: Object.keys(sourcesOf).map((key) => ({
    key,
    type: types[key.split(/[-:]/)[0]],
    title: key,
    featureIds: [],
  })),
  links: Object.entries(sourcesOf).flatMap(([to, sources]) => sources.map((from) => ({ from, to }))),
  stale: [{ key: 'ST-1', because: '', sources: [] }],
  atRisk: ['module:loans', 'TK-1', 'TK-2'],
  uncovered: [],
});

test('a line reaches a module, and does not run on to the other work in it', () => {
  expect(graph.restingOn('BR-1')).toEqual(new Set(['BRIEF-1', 'ST-1', 'module:loans', 'TK-1']));
  expect(graph.whyOf('TK-1')).toEqual(new Set(['ST-1', 'module:loans', 'BR-1', 'said']));
});

test('a module that is selected shows all that it gathers', () => {
  expect(graph.restingOn('module:loans')).toEqual(new Set(['TK-1', 'TK-2']));
  expect(graph.whyOf('module:loans')).toEqual(new Set(['ST-1', 'ST-2', 'BR-1', 'BR-2', 'said']));
});

test('what is at risk through a module still names the stale item', () => {
  expect(graph.staleAbove('TK-2')).toEqual(['ST-1']);
});

test('a stage that has not begun leaves nothing uncovered', () => {
  const story = { key: 'ST-1', type: 'story' as const, title: '', featureIds: [] };
  const early = graphOf({
    items: [{ ...story, lacks: ['module', 'task'] }],
    links: [],
    stale: [],
    atRisk: [],
    uncovered: ['ST-1'],
  });
  expect(early.has('uncovered', 'ST-1')).toBe(false);
  expect(graph.gapsOf({ ...story, lacks: ['task'] })).toEqual(['task']);
});
