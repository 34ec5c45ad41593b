import { type Context, refuse } from '../decision.js';
import { listed } from '../text.js';
import { type Finding, type NewSiteEvent, siteEvents, type SitePayload } from './events.js';
import type { SiteState } from './state.js';
import { isOnQueue, queueTask, type SiteDecision } from './tasks.js';

const findingsKept = 2_000;
/** What one task can mend within its cap. The rest follow after the next check. */
export const findingsPerTask = 20;

const fixes: Partial<Record<Finding['category'], string>> = {
  alt_text: 'Give each of these images alt text that says what it shows. Change nothing else.',
  title: 'Give each of these pages a title. Change nothing else.',
  description: 'Give each of these pages a meta description. Change nothing else.',
};

function taskFor(findings: Finding[], instructions: string, review: boolean): SitePayload<'task.queued'> {
  const [page = '*', ...others] = new Set(findings.map((finding) => finding.page));
  const request = {
    kind: 'brief' as const,
    page: others.length > 0 ? '*' : page,
    instructions,
    findings,
    images: [],
    videos: [],
  };
  return { origin: 'qa', review, request };
}

/** Records a check, and queues a task for each safe category that has findings no task has ever been given. */
export function recordCheck(
  site: SiteState,
  all: Finding[],
  policy: { autofix: string[]; review: boolean },
  context: Context,
): NewSiteEvent[] {
  const findings = all.slice(0, findingsKept);
  // A fix can turn a finding into a new one, say by renaming its image. Following those would never end.
  const known = site.qa.due?.afterOwnFixes ? new Set(site.qa.findings.map(({ id }) => id)) : undefined;
  const fresh = findings.filter(({ id }) => !(id in site.qa.dispatched) && (known?.has(id) ?? true));

  const tasks = Object.entries(fixes).flatMap(([category, instructions]) => {
    const batch = fresh.filter((finding) => finding.category === category).slice(0, findingsPerTask);
    return batch.length > 0 && policy.autofix.includes(category)
      ? queueTask(site, taskFor(batch, instructions, policy.review), context).events
      : [];
  });
  return [
    siteEvents(context, null)('qa.checked', { findings, omitted: all.length - findings.length }),
    ...tasks,
  ];
}

export function dispatchFindings(
  site: SiteState,
  ids: string[],
  instructions: string,
  review: boolean,
  context: Context,
): SiteDecision {
  const findings = site.qa.findings.filter(({ id }) => ids.includes(id));
  const unknown = ids.filter((id) => !findings.some((finding) => finding.id === id));
  if (unknown.length > 0)
    return refuse('finding_not_found', `The last check has no finding ${listed(unknown)}. Reload it.`);

  const isTaken = ({ id }: Finding) => {
    const task = site.tasks[site.qa.dispatched[id] ?? ''];
    return task !== undefined && isOnQueue(task);
  };
  if (findings.some(isTaken))
    return refuse('wrong_status', 'A task on the queue already has one of these findings.');
  return queueTask(site, taskFor(findings, instructions, review), context);
}
