import { useState } from 'react';
import { useActorName } from '../../audit/actor-name';
import { useFormat } from '../../i18n/format';
import { CloseButton, Dialog } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { useItemNames } from '../names';
import { useChanges } from '../queries';
import { ChangeDifference } from './change-dialog';
import { useApplyStrings } from './strings';

/** The difference of any change that has ended, after its notice has gone. */
export function PastChanges() {
  const text = useApplyStrings();
  const { dateTime } = useFormat();
  const actorName = useActorName();
  const names = useItemNames();
  const ended = useChanges().data?.changes.filter(({ outcome }) => outcome) ?? [];
  const [shown, show] = useState<string>();
  if (ended.length === 0) return null;
  return (
    <>
      <button className="btn btn-small" aria-haspopup="dialog" onClick={() => show(ended.at(-1)?.id)}>
        <Icon name="clock" />
        {text.history}
      </button>
      {shown && (
        <Dialog title={text.historyTitle} onClose={() => show(undefined)} wide>
          <select
            className="compact"
            aria-label={text.region}
            value={shown}
            onChange={({ target }) => show(target.value)}
          >
            {ended.toReversed().map(({ id, by, createdAt, changedKeys }) => (
              <option key={id} value={id}>
                {[dateTime(createdAt), actorName(by), names(changedKeys)].filter(Boolean).join(' · ')}
              </option>
            ))}
          </select>
          <ChangeDifference changeId={shown} />
          <footer className="sheet-foot">
            <CloseButton />
          </footer>
        </Dialog>
      )}
    </>
  );
}
