import { refuse } from '#domain';
import { isOwner, issued, personNotFound, type Rule, withdrawn } from './rule.js';
import { activePerson, type Credential, type Issue, liveCredentials } from './state.js';

export const mostTokens = 100;

export const createToken =
  ({ name, scope }: Pick<Issue, 'name' | 'scope'>): Rule =>
  (state, occasion) => {
    const { by, now, id } = occasion;
    if (!activePerson(state, by)) return personNotFound;
    if (liveCredentials(state, 'token', now).filter(({ personId }) => personId === by).length >= mostTokens)
      return refuse('too_many_tokens', `A person may have ${mostTokens} tokens. Revoke one first.`);
    return { id, events: [issued({ kind: 'token', personId: by, name, scope }, occasion)] };
  };

export const revokeToken =
  (id: string): Rule =>
  (state, { by }) => {
    const isTheirsToRevoke = ({ personId }: Credential) => personId === by || isOwner(state, by);
    const events = withdrawn(
      state,
      by,
      (one) => one.kind === 'token' && one.id === id && isTheirsToRevoke(one),
    );
    return events.length > 0
      ? { events }
      : refuse('token_not_found', 'You have no such token. Check its id.');
  };
