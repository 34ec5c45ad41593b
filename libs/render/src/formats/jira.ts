import { stringify } from 'csv-stringify/sync';
import { type Content, type Feature, itemOf, type Project } from '#domain';
import { citedRules, type Mark, ruleMarks, staleMarks, storyMarks } from '../pack/marks.js';
import { gatherPack, isAssumed, keysOf, type Pack } from '../pack/pack.js';
import { planStatus, standingOfPlan, type TextFact, warnings } from '../pack/status.js';
import { jiraDescription, jiraSummary } from './jira-text.js';
import { numberOf } from './numbers.js';

interface Issue {
  id: number;
  type: 'Epic' | 'Story' | 'Task' | 'Sub-task';
  parent?: number;
  summary: string;
  description: (string | false | undefined)[];
  priority?: string;
  labels: (string | false)[];
}

/** Jira takes one label from each column of that name. */
const labelColumns = Array<string>(4).fill('Labels');
const header = ['Issue ID', 'Issue Type', 'Parent', 'Summary', 'Description', 'Priority', ...labelColumns];
const priorities = { 1: 'High', 2: 'Medium', 3: 'Low' };

/** An Issue ID is a number, so each kind of key has a range of its own. */
const ranges = { epic: 1e6, story: 2e6, task: 3e6, rule: 4e6, review: 5e6 };
const idOf = (kind: keyof typeof ranges, key: string) => ranges[kind] + numberOf(key);

/** A summary begins with the key or with our own words, so it never needs an apostrophe to stay text. */
const titled = ({ key, title }: { key: string; title: string }) => `${key} · ${title}`;
const lines = (facts: (TextFact | Mark)[]) =>
  facts.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])).join('\n');

/** Every parent comes before its children. */
export function renderJiraCsv(project: Project, feature: Feature): string {
  const pack = gatherPack(project, feature);
  const liveStories = new Set(keysOf(pack.stories));
  const issues: Issue[] = [
    ...pack.epics.map((epic): Issue => ({
      id: idOf('epic', epic.key),
      type: 'Epic',
      summary: titled(epic),
      description: [],
      labels: [epic.key],
    })),
    ...pack.stories.map((story) => storyIssue(pack, story)),
    ...pack.waves.flat().map((task) =>
      taskIssue(
        pack,
        task,
        task.stories.find((key) => liveStories.has(key)),
      ),
    ),
    ...pack.rules.flatMap((rule) => unsettledRule(pack, rule) ?? []),
    ...review(pack),
  ];
  const notice = project.script !== undefined && pack.words.scripted;
  const rows = issues.map(({ id, type, parent, summary, description, priority, labels }) => {
    const given = labels.filter(Boolean);
    const text = jiraDescription([...description, notice]);
    return [
      id,
      type,
      parent,
      jiraSummary(summary),
      text,
      priority,
      ...labelColumns.map((_, index) => given[index]),
    ];
  });
  // Always quoted, since some spreadsheets would split a bare cell at a semicolon and find a formula after it.
  return stringify([header, ...rows], {
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
  });
}

function storyIssue(pack: Pack, story: Content<'story'>): Issue {
  const { project, words } = pack;
  const criteria = story.criteria.map(
    ({ given, when, then }, index) =>
      `${index + 1}. ${words.given} ${given}, ${words.when} ${when}, ${words.then} ${then}`,
  );
  const cited = citedRules(pack, story.rules);
  const rules = cited.flatMap(([key, marks]) => {
    const rule = itemOf(project, 'rule', key);
    return rule && !rule.retired
      ? `${titled(rule)}${marks.map(([label]) => ` (${label})`).join('')}: ${rule.description}`
      : [];
  });
  return {
    id: idOf('story', story.key),
    type: 'Story',
    parent: idOf('epic', story.epic),
    summary: titled(story),
    description: [
      lines(storyMarks(pack, story)),
      story.description,
      [`${words.criteria}:`, ...criteria].join('\n'),
      rules.length > 0 && [`${words.rules}:`, ...rules].join('\n'),
      lines([[words.screens, story.screens.join(', ')]]),
    ],
    priority: priorities[story.priority],
    labels: [
      story.key,
      pack.changedUnder(story.key).length > 0 && 'stale',
      cited.some(([, marks]) => marks.includes(words.marks.assumed)) && 'assumed',
      story.later && 'later',
    ],
  };
}

function taskIssue(pack: Pack, task: Content<'task'>, story: string | undefined): Issue {
  const { words } = pack;
  const facts = lines([
    [words.module, task.module],
    [words.stories, task.stories.join(', ')],
    [words.dependsOn, task.dependsOn.join(', ')],
    [words.size, task.size],
  ]);
  return {
    id: idOf('task', task.key),
    ...(story === undefined ? { type: 'Task' } : { type: 'Sub-task', parent: idOf('story', story) }),
    summary: titled(task),
    description: [lines(staleMarks(pack, task)), task.description, facts],
    labels: [task.key, pack.changedUnder(task.key).length > 0 && 'stale'],
  };
}

/** Jira has no place for rules but inside stories. One that needs a person, or that no story holds, is work to do. */
function unsettledRule(pack: Pack, rule: Content<'rule'>): Issue | undefined {
  const { jira } = pack.words;
  const reasons: [holds: boolean, action: string, label: string][] = [
    [rule.kind === 'question', jira.answer, 'open-question'],
    [isAssumed(rule), jira.confirm, 'assumed'],
    [pack.storiesOfRule(rule.key).length === 0, jira.cover, 'no-story'],
  ];
  const [, action, label] = reasons.find(([holds]) => holds) ?? [];
  if (!label) return undefined;
  return {
    id: idOf('rule', rule.key),
    type: 'Task',
    summary: `${action} ${titled(rule)}`,
    description: [lines(ruleMarks(pack, rule)), rule.description],
    labels: [rule.key, label],
  };
}

/** The one place for what is at risk, and for a plan that nobody has approved. */
function review(pack: Pack): Issue[] {
  const warned = lines(warnings(pack));
  if (!warned && ['none', 'approved'].includes(standingOfPlan(pack).standing)) return [];
  return [
    {
      id: ranges.review + pack.feature.number,
      type: 'Task',
      summary: `${pack.words.jira.review}: ${pack.title}`,
      description: [lines(planStatus(pack)), warned],
      labels: ['review'],
    },
  ];
}
