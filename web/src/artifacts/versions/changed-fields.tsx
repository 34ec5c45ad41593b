import type { Schemas } from '../../api/types';
import { lookUp } from '../../i18n/strings';
import { useVersionStrings } from './strings';
import './versions.css';

type Change = Schemas['PartChange'];

const tones = { added: 'success', removed: 'danger', changed: 'neutral' };
/** How much of a long unchanged run is kept on each side, to place the changes around it. */
const contextCharacters = 160;

export const PartBadge = ({ change }: Pick<Change, 'change'>) => (
  <span className={`badge tone-${tones[change]}`}>{useVersionStrings().changes[change]}</span>
);

export function ChangedFields({ fields }: Pick<Change, 'fields'>) {
  const text = useVersionStrings();
  return (
    <dl className="changed-fields">
      {fields.map((field) => (
        <div key={field.field}>
          <dt>{text.fields[field.field]}</dt>
          <dd className={field.field === 'markup' ? 'mono small' : undefined}>
            <Pieces {...field} />
          </dd>
        </div>
      ))}
    </dl>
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
