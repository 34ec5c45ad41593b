import { useState } from 'react';
import type { EventOf } from '../../api/types';
import { Icon } from '../../ui/icon';
import { useConversationStrings } from './strings';

type Document = NonNullable<EventOf<'chat.message'>['payload']['documents']>[number];

/** A document that came with a message, as it was written. Its text is drawn only while it is open. */
export function Attachment({ document: { name, text, commit } }: { document: Document }) {
  const { atCommit } = useConversationStrings();
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="attachment" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Icon name={commit ? 'code' : 'file'} />
        <span className="grow">
          {name} {commit && <small title={commit}>{atCommit(commit.slice(0, 7))}</small>}
        </span>
        <Icon name="chevron-down" />
      </summary>
      {isOpen && <pre tabIndex={0}>{text}</pre>}
    </details>
  );
}
