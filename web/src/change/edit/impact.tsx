import type { Schemas } from '../../api/types';
import { marks } from '../graph';
import { MarkBadge } from '../marks';
import { ItemLines } from '../item-lines';
import { useTrace } from '../queries';
import { useEditStrings } from './strings';

type Impact = Schemas['Impact'];

/** The marks that an edit would bring, each with its items. */
export function useTouched(): (impact: Impact) => { mark: (typeof marks)[number]; keys: string[] }[] {
  const graph = useTrace().data;
  return ({ stale, atRisk, uncovered, items }) => {
    const withGaps = new Set(items.flatMap((item) => (graph?.gapsOf(item).length === 0 ? [] : item.key)));
    const keys = {
      stale: stale.map(({ key }) => key),
      atRisk,
      uncovered: uncovered.filter((key) => withGaps.has(key)),
    };
    return marks.map((mark) => ({ mark, keys: keys[mark] })).filter((group) => group.keys.length > 0);
  };
}

export function ImpactList({ impact }: { impact: Impact }) {
  const text = useEditStrings();
  const groups = useTouched()(impact);
  const items = new Map(impact.items.map((item) => [item.key, item]));
  if (groups.length === 0) return <small>{text.nothing}</small>;
  return (
    <>
      {groups.map(({ mark, keys }) => (
        <div key={mark} className="stack gap-1">
          <MarkBadge mark={mark} />
          <ItemLines keys={keys} items={items} />
        </div>
      ))}
      <small>{text.afterwards}</small>
    </>
  );
}
