import { useMutation, useQuery } from '@tanstack/react-query';
import createClient from 'openapi-fetch';
import { useLocationProperty } from 'wouter/use-browser-location';
import { bodyOf, hasCode } from '../api/client';
import { DeadEnd } from '../shell/dead-ends';
import { Loaded, Refusal } from '../ui/states';
import type { Person } from './api';
import { useMe } from './me';
import { usePeopleStrings } from './strings';

interface Answers<Body> {
  responses: { 200: { content: { 'application/json': Body } } };
}

/** These are outside the API, and so outside its description. */
const signIn = createClient<{
  '/sign-in/link': {
    get: Answers<{ isInvitation: boolean; name: string; role: Person['role']; from: string }>;
  };
  '/sign-in': { post: Answers<object> };
}>();

/** Where an invitation or a sent link opens. Only the button uses it up. */
export function Join() {
  const text = usePeopleStrings();
  const me = useMe();
  // A chat program may have taken the punctuation after a link for a part of it.
  const secret = useLocationProperty(() => /[\w-]+/.exec(location.hash)?.[0] ?? '');
  const headers = { Authorization: `Bearer ${secret}` };
  const link = useQuery({
    queryKey: ['link', secret],
    queryFn: () => bodyOf(signIn.GET('/sign-in/link', { headers })),
    staleTime: 'static',
  });
  const join = useMutation({
    mutationFn: () => bodyOf(signIn.POST('/sign-in', { headers })),
    // A fresh page, with nothing of whoever was signed in before.
    onSuccess() {
      sessionStorage.clear();
      location.replace('/');
    },
  });

  if ([link.error, join.error].some((error) => hasCode(error, 'invalid_link')))
    return <DeadEnd icon="clock" title={text.deadLink} hint={text.deadLinkHint} />;
  return (
    <Loaded query={link}>
      {({ isInvitation, name, role, from }) => (
        <DeadEnd
          icon="people"
          title={isInvitation ? text.invited(from) : text.welcomeBack}
          hint={`${text.roles[role]}. ${text.roleHints[role]}`}
        >
          {me && <p className="notice tone-warning small">{text.alreadySignedIn(me.name)}</p>}
          <Refusal error={join.error} />
          <button
            className="btn btn-primary"
            disabled={join.isPending || join.isSuccess}
            onClick={() => join.mutate()}
          >
            {isInvitation ? text.joinAs(name) : text.signInAs(name)}
          </button>
        </DeadEnd>
      )}
    </Loaded>
  );
}
