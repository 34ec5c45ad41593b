import { useId, useState } from 'react';
import { matcherOf } from '../../artifacts/shared/filters';
import { useChangeStrings } from '../strings';

interface SegmentedProps<T> {
  label: string;
  options: readonly T[];
  nameOf: (option: T) => string;
  value: T;
  onChange: (value: T) => void;
}

export function Segmented<T extends string | number>({
  label,
  options,
  nameOf,
  value,
  onChange,
}: SegmentedProps<T>) {
  const name = useId();
  return (
    <fieldset className="edit-group">
      <legend>{label}</legend>
      <div className="segmented">
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {nameOf(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

const offeredAtOnce = 8;

interface PickerProps {
  label: string;
  searchLabel: string;
  /** The live ones, by id. A chosen id that is not among them was withdrawn. */
  names: Map<string, string>;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Ticks among a few items, or among the chosen and those that a search finds. */
export function Picker({ label, searchLabel, names, chosen, onChange }: PickerProps) {
  const { withdrawn } = useChangeStrings();
  const [search, setSearch] = useState('');
  // What was unticked stays in sight, so that a slip can be undone.
  const [toggled, setToggled] = useState<string[]>([]);
  const isFew = names.size <= offeredAtOnce;
  const matches = matcherOf(search);
  const found =
    isFew || search.trim() ? [...names].filter(([, name]) => matches(name)).slice(0, offeredAtOnce) : [];
  const shown = new Set([...chosen, ...toggled, ...found.map(([id]) => id)]);
  if (shown.size === 0 && isFew) return null;

  function toggle(id: string) {
    setToggled([...toggled, id]);
    onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }
  return (
    <fieldset className="edit-group stack gap-2">
      <legend>{label}</legend>
      {!isFew && (
        <input
          type="search"
          aria-label={searchLabel}
          placeholder={searchLabel}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {[...[...shown].filter((id) => !names.has(id)), ...[...names.keys()].filter((id) => shown.has(id))].map(
        (id) => (
          <label key={id} className="check small">
            <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
            {names.get(id) ?? id}
            {!names.has(id) && <span className="badge tone-warning">{withdrawn}</span>}
          </label>
        ),
      )}
    </fieldset>
  );
}
