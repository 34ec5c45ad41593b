import { Link, useLocation, useSearch } from 'wouter';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { sessionPath, useProjectScope } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { ApplyButton } from './apply-button';
import { useApplyStrings } from './strings';

export type Change = Schemas['Change'];
export type Pending = Schemas['ChangeList']['pending'];
export type Step = Omit<Change['steps'][number], 'status'> & {
  status: Change['steps'][number]['status'] | 'next';
};

/** Each agent once, as it last stood, followed by those who have work and are still to come. */
export function stepsOf({ steps, outcome }: Change, { updates }: Pending): Step[] {
  const taken = steps.filter(
    ({ agent }, index) => steps.findLastIndex((step) => step.agent === agent) === index,
  );
  const toCome = outcome ? [] : updates.filter(({ agent }) => !steps.some((step) => step.agent === agent));
  return [...taken, ...toCome.map(({ agent }) => ({ agent, status: 'next' as const }))];
}

const needsPerson = ({ status }: Step) =>
  ['awaiting_handoff', 'awaiting_answer', 'interrupted'].includes(status);

export function useChangeTitle(): (change: Change) => string {
  const text = useApplyStrings();
  return (change) => {
    if (change.outcome) return text.outcomes[change.outcome];
    return change.steps.slice(-1).some(needsPerson) ? text.onHold : text.applying;
  };
}

export const pendingKeys = ({ updates, pages }: Pending) => [
  ...new Set([...updates.flatMap(({ keys }) => keys), ...pages]),
];

export function useStepSentence(): (step: Step) => string {
  const { statuses } = useApplyStrings();
  const nameOf = useAgentName();
  return ({ agent, status }) => statuses[status](nameOf(agent));
}

/** Nothing, where that conversation is already in view. */
export function SessionLink({
  href,
  isPrimary,
  children,
}: {
  href: string;
  isPrimary?: boolean;
  children: string;
}) {
  const [[path], search] = [useLocation(), useSearch()];
  if (path === href && search === '') return null;
  return (
    <Link className={`btn btn-small ${isPrimary ? 'btn-primary' : ''}`} href={href}>
      {children}
    </Link>
  );
}

/** What the person can do about a step of an open change that will not move without them. */
export function WayForward({ step }: { step: Step }) {
  const { agent, status, sessionId } = step;
  const text = useApplyStrings();
  const { project } = useProjectScope();
  if (sessionId === undefined || !needsPerson(step)) return null;
  const session = sessionPath(project.id, sessionId);
  if (status !== 'interrupted') {
    return (
      <SessionLink href={session} isPrimary>
        {status === 'awaiting_handoff' ? text.toHandoff : text.toQuestions}
      </SessionLink>
    );
  }
  return (
    <>
      <SessionLink href={session}>{text.toSession}</SessionLink>
      <ApplyButton isAgain />
      <Retry path={{ project: project.id, session: sessionId, agent }} />
    </>
  );
}

function Retry({ path }: { path: { project: string; session: string; agent: string } }) {
  const text = useApplyStrings();
  const retry = useCommand((headers) =>
    api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/retry', {
      headers,
      params: { path },
    }),
  );
  if (!useMayWrite()) return null;
  return (
    <>
      <button
        className="btn btn-small btn-primary"
        aria-disabled={retry.isPending}
        onClick={() => retry.isPending || retry.mutate()}
      >
        <Icon name="refresh" />
        {text.retry}
      </button>
      <Refusal error={retry.error} />
    </>
  );
}
