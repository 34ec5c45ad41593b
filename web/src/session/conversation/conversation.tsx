import './conversation.css';
import { useIsMutating } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useState } from 'react';
import { useEvents, useProjectScope } from '../../shell/project-scope';
import { AgentAvatar } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { HandoffCard } from '../decisions/handoff-card';
import { openOffers } from '../decisions/open-offers';
import { PlanCard } from '../decisions/plan-card';
import { entryAgent, useSessionScope } from '../session-scope';
import { entriesOf, retryable } from './entries';
import { History } from './history';
import { InterruptionNotice } from './interruption';
import { LiveReply } from './live-reply';
import { PersonMessage } from './person-message';
import { QuestionForm } from './question-form';
import { useConversationStrings } from './strings';

const awayFromEndPx = 400;

/** What happened, then what is happening, then what waits for the person. */
export function Conversation() {
  const text = useConversationStrings();
  const { session } = useSessionScope();
  const events = useEvents();
  const entries = useMemo(() => entriesOf(events, session.id), [events, session.id]);
  const scroller = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);

  const interruptions = useMemo(() => retryable(entries, session), [entries, session]);
  const [history, queued] = useMemo(() => {
    const queuedIds = new Set(session.agents.flatMap(({ queuedMessageIds }) => queuedMessageIds));
    const shownLast = new Set([...queuedIds, ...interruptions.map(({ id }) => id)]);
    return [
      entries.filter(({ event }) => !shownLast.has(event.id)),
      entries.filter(({ event }) => queuedIds.has(event.id)),
    ];
  }, [entries, interruptions, session]);
  const plan = session.closed ? undefined : session.actions.at(-1);

  const isSending = useIsMutating() > 0;
  useEffect(() => {
    // What comes of the person's own action shows at the end.
    if (isSending) scroller.current?.scrollTo(0, 0);
  }, [isSending]);

  return (
    <div className="conversation">
      <div
        ref={scroller}
        className="conversation-scroller"
        role="region"
        aria-label={text.title}
        tabIndex={0}
        onScroll={({ currentTarget }) => setAway(currentTarget.scrollTop < -awayFromEndPx)}
      >
        <div className="session-column conversation-flow">
          {entries.length === 0 && session.handoffs.length === 0 && <Opening />}
          <History entries={history} scroller={scroller} />
          {session.agents.map(
            (agent) =>
              agent.status === 'working' && (
                <LiveReply key={agent.id} agent={agent} after={history.at(-1)?.event} />
              ),
          )}
          {queued.map(
            ({ event, asked }) =>
              event.type === 'chat.message' && (
                <PersonMessage key={event.id} event={event} asked={asked} isQueued />
              ),
          )}
          {interruptions.map((event) => (
            <InterruptionNotice key={event.id} event={event} canRetry />
          ))}
          {session.forms.map((form) => (
            <QuestionForm key={form.id} form={form} />
          ))}
          {/* The one to take next goes last, where the eye is. */}
          {openOffers(session)
            .reverse()
            .map((offer) => (
              <HandoffCard key={offer.id} offer={offer} />
            ))}
          {plan && ['pending', 'approved', 'failed'].includes(plan.status) && (
            <PlanCard key={plan.id} action={plan} />
          )}
        </div>
      </div>
      {isAway && (
        <button
          className="btn btn-small conversation-latest"
          onClick={() => scroller.current?.scrollTo(0, 0)}
        >
          <Icon name="chevron-down" />
          {text.latest}
        </button>
      )}
    </div>
  );
}

function Opening() {
  const text = useConversationStrings();
  const { project, feature } = useProjectScope();
  const [title, hint] = project.scripted
    ? [text.exampleOpening, text.exampleOpeningHint]
    : feature.number > 1
      ? [text.featureOpening, text.featureOpeningHint]
      : [text.opening, text.openingHint];
  return (
    <div className="conversation-opening">
      <AgentAvatar agent={entryAgent} />
      <h2>{title}</h2>
      <p className="muted">{hint}</p>
    </div>
  );
}
