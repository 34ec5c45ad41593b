import { createContext, use } from 'react';
import type { Session } from '../api/types';

export const entryAgent = 'criativo';
/** Whom the readiness click brings in. */
export const productOwner = 'po';

export interface SessionScope {
  session: Session;
  /** The path parameters of the session's routes. */
  path: { project: string; session: string };
}

export const SessionContext = createContext<SessionScope | undefined>(undefined);

export function useSessionScope(): SessionScope {
  const scope = use(SessionContext);
  if (!scope) throw new Error('This component belongs inside a session page.');
  return scope;
}
