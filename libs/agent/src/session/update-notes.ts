import { changedSources, type Feature, isFinished, type Project, tasksToFollowUp, traceOf } from '#domain';
import { inRanges, nameOf } from './describe-items.js';

const linesShown = 300;

/** Code's own account of why each item is in an update. */
export function describeWork(project: Project, feature: Feature, keys: string[]): string {
  const trace = traceOf(project, feature);
  const followUps = tasksToFollowUp(project, feature);
  const name = (key: string) => (project.items[key] ? nameOf(project.items[key]) : key);
  const change = (key: string) => `${name(key)} ${project.items[key]?.retired ? 'was withdrawn' : 'changed'}`;

  const lines = keys.slice(0, linesShown).flatMap((key) => {
    const item = project.items[key];
    if (!item) return [];
    const changes = [...new Set([...changedSources(project, item), ...(followUps.get(key) ?? [])])];
    const reasons = [
      ...(isFinished(project, key) ? ['it is finished'] : []),
      ...changes.slice(0, 20).map(change),
      ...(trace.uncovered.get(key) ?? []).map((lacking) => `no ${lacking} takes it on`),
    ];
    return `- ${item.type} ${name(key)}: ${reasons.join('; ') || 'its inputs have grown'}`;
  });
  const rest = keys.length > linesShown ? [`- and ${inRanges(keys.slice(linesShown))}`] : [];
  return [...lines, ...rest].join('\n');
}

export const updateNote = (work: string): string =>
  `The person is applying a change. Your part is these items, and no others:\n${work}\nRevise each one that the change makes wrong, send reconfirm: true for each that still holds, retire what has lost its reason, and take on what is uncovered. Send only those. Code passes the change on to your colleagues, so you need offer nothing.`;

export const updateReminder = (work: string): string =>
  `This update is not finished. Revise, reconfirm or take on:\n${work}\n`;
