import {
  type AccessState,
  activePerson,
  type CredentialKind,
  type Grants,
  liveCredential,
  type PersonRole,
  type Scope,
} from './state.js';

/** What the holder of one credential is, and may reach. */
export interface Pass {
  personId: string;
  role: PersonRole;
  /** The person's own, narrowed by the scope. */
  grants: Grants;
  scope?: Scope;
}

export const reaches = ({ grants }: Pick<Pass, 'grants'>, kind: 'projects' | 'sites', id: string): boolean =>
  grants.everything || grants[kind].includes(id);

export function passOf(state: AccessState, kind: CredentialKind, hash: string, now: Date): Pass | undefined {
  const credential = liveCredential(state, [kind], hash, now);
  const person = credential && activePerson(state, credential.personId);
  if (!person) return undefined;
  const { id: personId, role, grants } = person;
  const { scope } = credential;
  if (!scope) return { personId, role, grants };
  const projects = reaches(person, 'projects', scope.project) ? [scope.project] : [];
  return {
    personId,
    role: role === 'viewer' ? role : 'member',
    grants: { everything: false, projects, sites: [] },
    scope,
  };
}
