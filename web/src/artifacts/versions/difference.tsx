import { useState } from 'react';
import type { Schemas } from '../../api/types';
import { lookUp } from '../../i18n/strings';
import { Empty } from '../../ui/states';
import { ScreenFrame } from '../prototype/screen-frame';
import { Pager, usePage } from '../shared/paging';
import { useArtifactStrings } from '../shared/strings';
import { useVersionStrings } from './strings';

type Change = Schemas['PartChange'];
type Pair = Pick<Schemas['Comparison'], 'from' | 'to'>;

const tones = { added: 'success', removed: 'danger', changed: 'neutral' };
/** How much of a long unchanged run is kept on each side, to place the changes around it. */
const contextCharacters = 160;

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
          <span className={`badge tone-${tones[change.change]}`}>{text.changes[change.change]}</span>
        </header>
      )}
      <dl className="changed-fields">
        {change.fields.map((field) => (
          <div key={field.field}>
            <dt>{text.fields[field.field]}</dt>
            <dd className={field.field === 'markup' ? 'mono small' : undefined}>
              <Pieces {...field} />
            </dd>
          </div>
        ))}
      </dl>
      {change.kind === 'screen' && <BothScreens change={change} pair={pair} />}
    </article>
  );
}

function Pieces({ field, pieces }: Change['fields'][number]) {
  const { values, changes } = useVersionStrings();
  const inWords = lookUp<Record<string, string>>(values, field) ?? {};
  return pieces.map(({ text, change }, index) => {
    const words = lookUp(inWords, text) ?? text;
    if (change === 'same') {
      const isLong = words.length > 3 * contextCharacters;
      return isLong ? `${words.slice(0, contextCharacters)} […] ${words.slice(-contextCharacters)}` : words;
    }
    const Mark = change === 'added' ? 'ins' : 'del';
    return (
      // Most screen readers pass over these elements in silence, so the stylesheet says which it is.
      <Mark key={index} data-change={changes[change]}>
        {words}
      </Mark>
    );
  });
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
