import { useState } from 'react';
import type { Schemas } from '../../api/types';
import { Empty } from '../../ui/states';
import { ScreenFrame } from '../prototype/screen-frame';
import { Pager, usePage } from '../shared/paging';
import { useArtifactStrings } from '../shared/strings';
import { ChangedFields, PartBadge } from './changed-fields';
import { useVersionStrings } from './strings';

type Change = Schemas['PartChange'];
type Pair = Pick<Schemas['Comparison'], 'from' | 'to'>;

export function Difference({ comparison: { changes, ...pair } }: { comparison: Schemas['Comparison'] }) {
  const text = useVersionStrings();
  const page = usePage(changes, () => false);
  if (changes.length === 0) return <Empty icon="check" title={text.same} />;
  return (
    <section className="stack">
      {page.items.map((change) => (
        <PartDifference key={`${change.kind}:${change.id}`} change={change} pair={pair} />
      ))}
      <Pager page={page} />
    </section>
  );
}

function PartDifference({ change, pair }: { change: Change; pair: Pair }) {
  const text = useVersionStrings();
  return (
    <article className="card card-flush">
      {change.kind !== 'whole' && (
        <header className="card-header">
          <small>{text.parts[change.kind]}</small>
          <h2 className="item-title grow">{change.name}</h2>
          <PartBadge change={change.change} />
        </header>
      )}
      <ChangedFields fields={change.fields} />
      {change.kind === 'screen' && <BothScreens change={change} pair={pair} />}
    </article>
  );
}

function BothScreens({ change: { id, name, change }, pair: { from, to } }: { change: Change; pair: Pair }) {
  const text = useVersionStrings();
  const { version: versionName } = useArtifactStrings();
  const [isOpen, setOpen] = useState(false);
  const versions = { added: [to], removed: [from], changed: [from, to] }[change];
  return (
    <details className="both-screens" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{change === 'changed' ? text.seeBoth : text.seeScreen}</summary>
      <div className="grid-2">
        {isOpen &&
          versions.map((version) => (
            <figure key={version}>
              <figcaption className="eyebrow text-center">{versionName(version)}</figcaption>
              <ScreenFrame
                version={version}
                screen={id}
                device="phone"
                title={`${name}, ${versionName(version)}`}
              />
            </figure>
          ))}
      </div>
    </details>
  );
}
