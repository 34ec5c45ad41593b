import { lazy, type ReactNode, Suspense, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useFormat } from '../../i18n/format';
import { waitingIn } from '../../features/waiting';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { useItemNames } from '../names';
import { useChanges } from '../queries';
import { ApplyButton } from './apply-button';
import {
  type Change,
  type Pending,
  pendingKeys,
  SessionLink,
  stepsOf,
  useChangeTitle,
  useStepSentence,
  WayForward,
} from './progress';
import { useApplyStrings } from './strings';
import { useWaitingPlan } from './waiting-plan';
import '../change.css';

const ChangeDialog = lazy(() => import('./change-dialog'));

/** By feature, the change whose outcome the person has put away. */
const useDismissed = create<Partial<Record<string, string>>>()(
  persist(() => ({}), { name: 'mutirao.changes' }),
);

export default function Notice() {
  const text = useApplyStrings();
  const { project, feature } = useProjectScope();
  const { pending, changes } = useChanges().data ?? {};
  const dismissed = useDismissed((byFeature) => byFeature[feature.id]);
  const [shown, show] = useState<{ changeId?: string }>();
  if (!pending || !changes) return null;

  const latest = changes.at(-1);
  const isOpen = latest && !latest.outcome;
  const hasEnded = latest?.outcome && latest.id !== dismissed;
  // An agent at work leaves gaps that it is about to fill.
  const isSettled = !pending.updates.some(({ agent }) => project.workingAgents.includes(agent));
  // New screens lack stories until their handoff is accepted. That is the flow, and nobody has changed anything.
  const isLeftToHandoff = (key: string) =>
    key.startsWith('screen:') &&
    pending.updates.every(({ agent }) => agent === 'po') &&
    waitingIn(project, feature).some(({ kind, agent }) => kind === 'handoff' && agent === 'po');
  const isPending = !isOpen && isSettled && !pendingKeys(pending).every(isLeftToHandoff);
  const showLatest = () => show({ changeId: latest?.id });

  return (
    <>
      {(isOpen || hasEnded || isPending) && (
        <section className="change-notice" aria-label={text.region}>
          {hasEnded && <Ended change={latest} onShow={showLatest} />}
          {isOpen && <Underway change={latest} pending={pending} onShow={showLatest} />}
          {isPending && <Waiting pending={pending} onShow={() => show({})} />}
        </section>
      )}
      {shown && (
        <Suspense>
          <ChangeDialog
            change={changes.find(({ id }) => id === shown.changeId)}
            pending={pending}
            onApplied={(changeId) => show({ changeId })}
            onClose={() => show(undefined)}
          />
        </Suspense>
      )}
    </>
  );
}

interface BarProps {
  look: ReactNode;
  title: string;
  detail?: string;
  children: ReactNode;
}

const Bar = ({ look, title, detail, children }: BarProps) => (
  <div className="change-bar">
    <div className="change-bar-text">
      {look}
      <p className="grow" aria-live="polite">
        <strong>{title}</strong> <span className="muted">{detail}</span>
      </p>
    </div>
    {children}
  </div>
);

const Tile = ({ tone, icon }: { tone: string; icon: string }) => (
  <span className={`tile tone-${tone}`}>
    <Icon name={icon} />
  </span>
);

const Show = ({ onShow, children }: { onShow: () => void; children: string }) => (
  <button className="btn btn-small" aria-haspopup="dialog" onClick={onShow}>
    {children}
  </button>
);

function Waiting({ pending, onShow }: { pending: Pending; onShow: () => void }) {
  const text = useApplyStrings();
  const names = useItemNames();
  const nameOf = useAgentName();
  const { list } = useFormat();
  const agents = [
    ...pending.updates.map(({ agent }) => agent),
    ...(pending.pages.length > 0 ? ['web-designer'] : []),
  ];
  return (
    <Bar
      look={<Tile tone="warning" icon="refresh" />}
      title={text.waiting(names(pendingKeys(pending)))}
      detail={text.who(list(agents.map(nameOf)))}
    >
      <Show onShow={onShow}>{text.details}</Show>
      <ApplyButton />
    </Bar>
  );
}

function Underway({ change, pending, onShow }: { change: Change; pending: Pending; onShow: () => void }) {
  const text = useApplyStrings();
  const sentence = useStepSentence();
  const titleOf = useChangeTitle();
  const current = change.steps.at(-1);
  const agents = stepsOf(change, pending).map((step) => (
    <span key={step.agent} data-status={step.status}>
      <AgentAvatar agent={step.agent} small working={step.status === 'working'} label={sentence(step)} />
    </span>
  ));
  return (
    <Bar
      look={<span className="change-agents">{agents}</span>}
      title={`${titleOf(change)}.`}
      detail={current && sentence(current)}
    >
      <Show onShow={onShow}>{text.details}</Show>
      {current && <WayForward step={current} />}
    </Bar>
  );
}

function Ended({ change, onShow }: { change: Change; onShow: () => void }) {
  const text = useApplyStrings();
  const { feature } = useProjectScope();
  const plan = useWaitingPlan();
  const titleOf = useChangeTitle();
  const planWaits = useMayWrite() ? text.planWaits : text.planWaitsForOthers;
  const look =
    change.outcome === 'done' ? <Tile tone="success" icon="check" /> : <Tile tone="warning" icon="stop" />;
  return (
    <Bar look={look} title={`${titleOf(change)}.`} detail={plan && planWaits}>
      <Show onShow={onShow}>{text.seeDifference}</Show>
      {plan && <SessionLink href={plan}>{text.toPlan}</SessionLink>}
      <button
        className="btn btn-ghost btn-small"
        aria-label={text.dismiss}
        onClick={() => useDismissed.setState({ [feature.id]: change.id })}
      >
        <Icon name="close" />
      </button>
    </Bar>
  );
}
