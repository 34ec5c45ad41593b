import type { Feature, Project } from '../api/types';

/** What waits for a person in a feature's conversations. */
export function waitingIn({ sessions, waiting }: Project, feature: Feature): Project['waiting'] {
  const own = new Set(sessions.flatMap(({ id, featureId }) => (featureId === feature.id ? id : [])));
  return waiting.filter(({ sessionId }) => own.has(sessionId));
}

/** The same, with the coding agents' unanswered questions. */
export const countWaiting = (project: Project, feature: Feature): number =>
  waitingIn(project, feature).length + feature.unansweredQuestions;

export const featurePath = (project: Project, featureId: string, page = '') =>
  `/projects/${project.id}${page && `/${page}`}?feature=${featureId}`;
