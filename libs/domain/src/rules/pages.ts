import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { NewEvent, PageOrder } from '../events/catalogue.js';
import { webDesigner } from '../flow.js';
import { featureOf, itemOf, liveItems, screenKey, soleItem } from '../items/queries.js';
import type { Brief } from '../sites/events.js';
import { siteNotFound } from '../sites/commands.js';
import type { Handoff, Project, Session } from '../state/project.js';
import { listed } from '../text.js';
import { offerHandoff } from './handoffs.js';

/** A manual offer of one of the prototype's screens to the web designer, for one of the declared sites. */
export function offerScreen(
  project: Project,
  session: Session,
  {
    site,
    screen,
    page = 'new',
    summary,
  }: { site?: string; screen?: string; page?: string; summary?: string },
  sites: string[],
  context: Context,
): Decision {
  if (site === undefined || screen === undefined) {
    return refuse(
      'incomplete_offer',
      `A handoff to ${webDesigner.id} needs a site and the id of a prototype screen.`,
    );
  }
  if (!sites.includes(site)) return siteNotFound(sites);
  const feature = featureOf(project, session);
  const prototype = soleItem(project, feature, 'prototype');
  const screens = liveItems(project, feature, 'screen').map(({ id }) => id);
  if (!prototype || !screens.includes(screen)) {
    return refuse(
      'artifact_not_found',
      `The prototype has no screen "${screen}". It has ${listed(screens)}.`,
    );
  }
  const offer = {
    toAgent: webDesigner.id,
    fromAgent: null,
    artifactId: prototype.eventId,
    manual: true,
    summary,
  };
  return offerHandoff(project, session, { ...offer, page: { siteId: site, screen, page } }, context);
}

export type PageHandoff = Handoff & { page: PageOrder };

/** Accepted, and not yet on their site's queue. */
export const screensToQueue = (project: Project): PageHandoff[] =>
  Object.values(project.handoffs).filter(
    (offer): offer is PageHandoff =>
      offer.toAgent === webDesigner.id && offer.status === 'accepted' && !offer.sentWith && !offer.failed,
  );

/** The brief that carries a screen, with the versions that it is made from. */
export function briefOfScreen(project: Project, { id, featureId, page, summary }: PageHandoff) {
  const feature = featureOf(project, { featureId });
  const screen = itemOf(project, 'screen', screenKey(feature, page.screen));
  if (!screen) throw new Error(`Handoff ${id} names no screen`);
  const rules = screen.rules
    .flatMap((key) => itemOf(project, 'rule', key) ?? [])
    .filter((rule) => !rule.retired);
  const annotations = soleItem(project, feature, 'prototype')?.prototipo.anotacoes ?? [];

  const brief: Brief = {
    kind: 'brief',
    page: page.page,
    instructions: summary ?? `Make a page from the prototype's screen "${screen.name}".`,
    images: [],
    videos: [],
    screen: {
      projectId: project.id,
      handoffId: id,
      name: screen.name,
      html: screen.html,
      annotations: annotations.flatMap((note) => (note.screen === screen.id ? note.text : [])),
      rules: rules.map(({ key, title, description }) => ({ key, title, description })),
    },
  };
  return { brief, links: [screen, ...rules].map(({ key, version }) => ({ key, version })) };
}

/** Records the published page, and offers it to the UX designer for review. Safe to repeat. */
export function reportPage(
  project: Project,
  handoffId: string,
  result: { path: string; commit: string; summary: string },
  newId: () => string,
): NewEvent[] {
  const handoff = project.handoffs[handoffId];
  const session = handoff && project.sessions[handoff.sessionId];
  if (!handoff?.page || !handoff.sentWith || !session) return [];
  const { siteId, screen } = handoff.page;
  const key = `page:${siteId}:${featureOf(project, session).number}:${screen}`;
  const before = itemOf(project, 'page', key);
  if (before?.taskId === handoffId) return [];

  const context: Context = { actor: { kind: 'agent', id: webDesigner.id }, newId };
  const version = (before?.version ?? 0) + 1;
  const content = {
    key,
    version,
    links: handoff.sentWith,
    retired: false,
    siteId,
    screen,
    taskId: handoffId,
    ...result,
  };
  const page = eventsAt(context, session)('artifact.page_published', content);
  const offer = {
    fromAgent: webDesigner.id,
    toAgent: webDesigner.reviewedBy,
    artifactId: page.id,
    manual: false,
  };
  return [
    page,
    ...(session.closed
      ? []
      : offerHandoff(project, session, { ...offer, summary: result.summary, page: handoff.page }, context)
          .events),
  ];
}
