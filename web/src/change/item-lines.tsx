import { useState } from 'react';
import { useArtifactStrings } from '../artifacts/shared/strings';
import type { TraceItem } from './graph';
import { isNumbered, useItemNames } from './names';
import { useChangeStrings } from './strings';
import './change.css';

const shownAtFirst = 6;

/** A few items by key and title, and the rest on request. */
export function ItemLines({ keys, items }: { keys: string[]; items?: Map<string, TraceItem> }) {
  const { types } = useChangeStrings();
  const { fewer, more } = useArtifactStrings();
  const names = useItemNames();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? keys : keys.slice(0, shownAtFirst);
  return (
    <>
      <ul className="item-lines">
        {shown.map((key) => {
          const item = items?.get(key);
          return (
            <li key={key}>
              {item && <small>{isNumbered(key) ? key : types[item.type]}</small>}
              <bdi className={item ? undefined : 'sentence'}>{item?.title ?? names([key])}</bdi>
            </li>
          );
        })}
      </ul>
      {keys.length > shownAtFirst && (
        <button
          type="button"
          className="chip item-lines-more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? fewer : more(keys.length - shown.length)}
        </button>
      )}
    </>
  );
}
