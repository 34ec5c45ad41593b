import { memo, type RefObject, startTransition, useEffect, useRef, useState } from 'react';
import { Markdown } from '../../ui/markdown';
import { AgentLine } from './agent-line';
import { type Entry, speakerOf } from './entries';
import { InterruptionNotice } from './interruption';
import { Milestone, SavedNote } from './notes';
import { InquiryOccasion, UpdateOccasion } from './occasion';
import { PersonMessage } from './person-message';
import { useConversationStrings } from './strings';

const entriesPerStep = 40;
const earlierStart = (start: number) => Math.max(0, start - entriesPerStep);

/** Opens on the latest entries, and adds earlier ones shortly before the reader gets to them. */
export const History = memo(function History({
  entries,
  scroller,
}: {
  entries: Entry[];
  scroller: RefObject<HTMLElement | null>;
}) {
  const text = useConversationStrings();
  const [start, setStart] = useState(() => earlierStart(entries.length));
  const earlier = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const observer = new IntersectionObserver(
      (sightings) => {
        if (sightings.some(({ isIntersecting }) => isIntersecting))
          startTransition(() => setStart(earlierStart(start)));
      },
      { root: scroller.current, rootMargin: '200% 0px' },
    );
    if (earlier.current) observer.observe(earlier.current);
    return () => observer.disconnect();
  }, [start, scroller]);

  return (
    <>
      {start > 0 && (
        <button ref={earlier} className="btn btn-ghost btn-small" onClick={() => setStart(earlierStart)}>
          {text.earlier}
        </button>
      )}
      <div className="conversation-history" role="log">
        {entries.slice(start).map((entry) => (
          <HistoryEntry key={entry.event.id} {...entry} />
        ))}
      </div>
    </>
  );
});

const HistoryEntry = memo(function HistoryEntry({ event, saved, continues, asked }: Entry) {
  if (event.type === 'chat.message') return <PersonMessage event={event} asked={asked} />;
  if (event.type === 'turn.started') return <UpdateOccasion event={event} />;
  if (event.type === 'inquiry.opened') return <InquiryOccasion event={event} />;
  if (event.type === 'agent.error' || event.type === 'turn.ended')
    return <InterruptionNotice event={event} />;

  const speaker = speakerOf(event);
  const notes = saved && (
    <div className="row wrap gap-2">
      {[...saved].map(([type, count]) => (
        <SavedNote key={type} type={type} count={count} />
      ))}
    </div>
  );
  if (!speaker) return notes ?? <Milestone event={event} />;
  return (
    <AgentLine agent={speaker} at={event.createdAt} continues={continues}>
      {event.type === 'agent.response' ? <Markdown>{event.payload.text}</Markdown> : notes}
    </AgentLine>
  );
});
