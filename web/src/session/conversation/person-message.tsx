import { useState } from 'react';
import type { EventOf } from '../../api/types';
import { useActorName } from '../../audit/actor-name';
import { useAgentName } from '../../ui/agent';
import { Time } from './agent-line';
import { Attachment } from './attachment';
import { useConversationStrings } from './strings';

const foldedLength = 1_000;

interface Props {
  event: EventOf<'chat.message'>;
  asked?: EventOf<'questions.asked'>;
  isQueued?: boolean;
}

export function PersonMessage({ event: { actor, payload, createdAt }, asked, isQueued = false }: Props) {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  return (
    <article className="person-message" data-queued={isQueued}>
      <header className="row gap-2">
        {isQueued && <span className="badge">{text.queued}</span>}
        {text.to(useActorName()(actor), nameOf(payload.toAgent))}
        <Time at={createdAt} />
      </header>
      <div className="bubble bubble-own as-typed">
        {asked ? (
          <dl className="stack gap-2">
            {asked.payload.questions.map(({ id, label }) => (
              <div key={id}>
                <dt className="muted small">{label}</dt>
                <dd>{payload.answers?.find((given) => given.id === id)?.answer ?? '—'}</dd>
              </div>
            ))}
          </dl>
        ) : (
          <Foldable>{payload.text}</Foldable>
        )}
      </div>
      {payload.documents?.map((document, index) => (
        <Attachment key={index} document={document} />
      ))}
    </article>
  );
}

/** People paste whole documents. */
export function Foldable({ children: whole }: { children: string }) {
  const text = useConversationStrings();
  const [isOpen, setOpen] = useState(false);
  if (whole.length <= foldedLength * 1.5) return whole;
  return (
    <>
      <p>{isOpen ? whole : `${whole.slice(0, foldedLength).toWellFormed()}…`}</p>
      <button className="btn btn-small" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? text.showLess : text.showAll}
      </button>
    </>
  );
}
