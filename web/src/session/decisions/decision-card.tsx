import './decisions.css';
import { type ReactNode, useId } from 'react';
import { useProjectScope } from '../../shell/project-scope';
import { AgentAvatar } from '../../ui/agent';
import { ScriptedBadge } from '../../ui/badges';
import { useDecisionStrings } from './strings';

interface Props {
  agent: string;
  title: string;
  subtitle?: string;
  isSuggested?: boolean;
  children: ReactNode;
}

/** Something that waits for the person. */
export function DecisionCard({ agent, title, subtitle, isSuggested = true, children }: Props) {
  const titleId = useId();
  const { project } = useProjectScope();
  return (
    <section
      className="card stack gap-3 decision-card"
      data-suggested={isSuggested}
      aria-labelledby={titleId}
    >
      <header className="row">
        <AgentAvatar agent={agent} />
        <div className="grow stack gap-0">
          <h2 id={titleId}>{title}</h2>
          {subtitle && <small>{subtitle}</small>}
        </div>
        {project.scripted && <ScriptedBadge />}
      </header>
      {children}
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
