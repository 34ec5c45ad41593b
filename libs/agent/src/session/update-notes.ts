import {
  changedSincePlan,
  changedSources,
  type Feature,
  isFinished,
  type Project,
  roleOf,
  storiesPutOff,
  tasksToFollowUp,
  traceOf,
} from '#domain';
import { inRanges, nameOf } from './describe-items.js';

const linesShown = 300;
const changesShown = 20;

const ofAPlan = 'propose it again, revising any unfinished task that this makes wrong';
const ofAFinishedTask =
  'it is finished, so a new description becomes its follow-up, and reconfirm says that what was built needs no change';

/** Code's own account of why each item is in an update. */
export function describeWork(project: Project, feature: Feature, agent: string, keys: string[]): string {
  const owned = roleOf(agent)?.owns ?? [];
  const trace = traceOf(project, feature);
  const followUps = tasksToFollowUp(project, feature);
  const name = (key: string) => (project.items[key] ? nameOf(project.items[key]) : key);
  const change = (key: string) => {
    const { retired, version } = project.items[key] ?? {};
    if (retired) return `${name(key)} was withdrawn`;
    return version === 1 ? `${name(key)} is new` : `${name(key)} changed (now version ${version})`;
  };

  const lines = keys.slice(0, linesShown).flatMap((key) => {
    const item = project.items[key];
    if (!item) return [];
    const own = item.type === 'plan' ? changedSincePlan(project, feature) : changedSources(project, item);
    const changes = [...new Set([...own, ...(followUps.get(key) ?? [])])];
    const putOff = item.type === 'task' ? storiesPutOff(project, item) : [];
    const reasons = [
      ...changes.slice(0, changesShown).map(change),
      ...(changes.length > changesShown ? [`so did ${inRanges(changes.slice(changesShown))}`] : []),
      ...putOff.map((story) => `${story} has left this release`),
      ...(trace.uncovered.get(key) ?? [])
        .filter((lacking) => owned.includes(lacking))
        .map((lacking) => `no ${lacking} takes it on`),
      ...(isFinished(project, key) ? [ofAFinishedTask] : []),
      ...(item.type === 'plan' ? [ofAPlan] : []),
    ];
    return `- ${item.type} ${name(key)}: ${reasons.join('; ') || 'it is up to date by now'}`;
  });
  const rest = keys.length > linesShown ? [`- and ${inRanges(keys.slice(linesShown))}`] : [];
  return [...lines, ...rest].join('\n');
}

export const updateNote = (work: string): string =>
  `The person is applying a change. Your part is these items:\n${work}\nRevise each one that the change makes wrong, send reconfirm: true for each that still holds or gets only a new title or links, retire what has lost its reason, and take on what is uncovered. You may add what a new rule calls for, and a designer mends any screen that the change makes wrong. Reword no other item: if one is wrong too, tell the person. Do it in one response, with your words for them first. If you have offer_handoff, end with it and your note brought up to date. Code passes the change on to your colleagues.`;

export const updateReminder = (work: string): string =>
  `This update is not finished. Revise, reconfirm or take on:\n${work}\nAn item stays stale until you have been shown the version named here, so read any that you have not.\n`;
