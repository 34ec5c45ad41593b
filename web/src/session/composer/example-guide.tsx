import './composer.css';
import { Link } from 'wouter';
import type { Session } from '../../api/types';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { suggestedOffer } from '../decisions/open-offers';
import { entryAgent, useSessionScope } from '../session-scope';
import { useComposerStrings } from './strings';
import { useSendMessage } from './use-send-message';

function nextMove(session: Session) {
  const { agents, actions, workingAgents, nextScriptStep, readiness } = session;
  if (agents.some(({ canRetry }) => canRetry)) return 'retry';
  if (actions.some(({ status }) => status === 'pending' || status === 'failed')) return 'approve';
  if (actions.some(({ status }) => status === 'executed')) return 'done';
  if (suggestedOffer(session)) return 'accept';
  if (workingAgents.length > 0) return 'wait';
  if (nextScriptStep) return nextScriptStep.answers ? 'answer' : 'say';
  return readiness.available ? 'validate' : 'wait';
}

function stepsDone({ nextScriptStep, handoffs, actions }: Session): number {
  if (actions.length > 0) return actions.some(({ status }) => status === 'executed') ? 4 : 3;
  if (handoffs.length > 0) return 2;
  return nextScriptStep ? 0 : 1;
}

/** Takes the composer's place in the worked example, which accepts only its own lines. */
export function ExampleGuide() {
  const text = useComposerStrings();
  const { pathTo } = useProjectScope();
  const { session } = useSessionScope();
  const send = useSendMessage();
  const move = nextMove(session);
  const done = stepsDone(session);
  const line = move === 'say' ? session.nextScriptStep?.text : undefined;

  if (!useMayWrite()) return null;
  return (
    <section className="composer example-guide" aria-label={text.guide}>
      <ol className="steps">
        {text.steps.map((step, index) => (
          <li
            key={step}
            className={index < done ? 'done' : undefined}
            aria-current={index === done ? 'step' : undefined}
          >
            {step}
          </li>
        ))}
      </ol>
      <p className="small" role="status">
        {text.moves[move]}
      </p>
      {line && (
        <div className="example-line">
          <blockquote tabIndex={0}>{line}</blockquote>
          <button
            className="btn btn-primary btn-small"
            autoFocus
            disabled={send.isPending}
            onClick={() => send.mutate({ agent: entryAgent, text: line })}
          >
            {text.sendLine}
            <Icon name="send" />
          </button>
        </div>
      )}
      {line && <Refusal error={send.error} />}
      {move === 'done' && (
        <div className="row wrap gap-2">
          <Link className="btn btn-primary btn-small" href={pathTo('prototype')}>
            {text.openPrototype}
          </Link>
          <Link className="btn btn-small" href="/new">
            {text.ownProject}
          </Link>
        </div>
      )}
    </section>
  );
}
