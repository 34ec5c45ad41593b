import type { Project, Session } from '../state/project.js';

/** Oldest first. */
export const openSessions = (project: Project, featureId: string): Session[] =>
  Object.values(project.sessions).filter((session) => session.featureId === featureId && !session.closed);

/** Where an update, a comment or an inquiry reaches an agent: the newest open session in which it is active. */
export const sessionWith = (project: Project, featureId: string, agent: string): Session | undefined =>
  openSessions(project, featureId).findLast(({ lanes }) => Object.hasOwn(lanes, agent));
