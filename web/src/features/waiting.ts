import type { Feature, Project } from '../api/types';

/** What waits for a person in a feature's conversations. */
export function waitingIn({ sessions, waiting }: Project, feature: Feature): Project['waiting'] {
  const own = new Set(sessions.flatMap(({ id, featureId }) => (featureId === feature.id ? id : [])));
  return waiting.filter(({ sessionId }) => own.has(sessionId));
}

/** The same, with the coding agents' unanswered questions. */
export const countWaiting = (project: Project, feature: Feature): number =>
  waitingIn(project, feature).length + feature.unansweredQuestions;

/** Those in which something waits, then the rest; of each, the newest first. */
export function featuresByNeed(project: Project): Feature[] {
  const { waiting = [], rest = [] } = Object.groupBy(project.features.toReversed(), (feature) =>
    countWaiting(project, feature) > 0 ? 'waiting' : 'rest',
  );
  return [...waiting, ...rest];
}

export const featurePath = (project: Project, featureId: string, page = '') =>
  `/projects/${project.id}${page && `/${page}`}?feature=${featureId}`;
