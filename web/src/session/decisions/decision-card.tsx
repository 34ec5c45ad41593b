import './decisions.css';
import { type ReactNode, useId, useState } from 'react';
import type { ProjectEvent } from '../../api/types';
import { useEvents, useProjectScope } from '../../shell/project-scope';
import { AgentAvatar } from '../../ui/agent';
import { ScriptedBadge } from '../../ui/badges';
import { useSessionScope } from '../session-scope';
import { useDecisionStrings } from './strings';

interface Props {
  agent: string;
  title: string;
  subtitle?: string;
  isSuggested?: boolean;
  /** Picks out the event that put this before the person. */
  isRaisedBy: (event: ProjectEvent) => boolean;
  children: ReactNode;
}

/** Something that waits for the person. It folds when they talk on instead, so as not to hide the reply. */
export function DecisionCard({ agent, title, subtitle, isSuggested = true, isRaisedBy, children }: Props) {
  const titleId = useId();
  const { review } = useDecisionStrings();
  const { project } = useProjectScope();
  const { session } = useSessionScope();
  const isMessage = (event?: ProjectEvent) =>
    event?.type === 'chat.message' && event.sessionId === session.id && !event.payload.formId;
  const latest = useEvents().findLast((event) => isRaisedBy(event) || isMessage(event));
  const [unfoldedAt, setUnfoldedAt] = useState<ProjectEvent>();
  const isFolded = isMessage(latest) && latest !== unfoldedAt;

  return (
    <section
      className="card stack gap-3 decision-card"
      data-suggested={isSuggested && !isFolded}
      data-folded={isFolded}
      aria-labelledby={titleId}
    >
      <header className="row">
        <AgentAvatar agent={agent} small={isFolded} />
        <div className="grow stack gap-0">
          <h2 id={titleId}>{title}</h2>
          {subtitle && !isFolded && <small>{subtitle}</small>}
        </div>
        {project.scripted && <ScriptedBadge />}
        {isFolded && (
          <button className="btn btn-small" onClick={() => setUnfoldedAt(latest)}>
            {review}
          </button>
        )}
      </header>
      {!isFolded && children}
    </section>
  );
}

/** Saying no. The worked example's script has no answer to that. */
export function RefuseButton({
  disabled,
  onClick,
  children,
}: {
  disabled: boolean;
  onClick: () => void;
  children: string;
}) {
  const { notInScript } = useDecisionStrings();
  const { scripted } = useProjectScope().project;
  return (
    <span title={scripted ? notInScript : undefined}>
      <button className="btn btn-ghost btn-small" disabled={disabled || scripted} onClick={onClick}>
        {children}
      </button>
    </span>
  );
}
