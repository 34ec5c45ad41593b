import { Link } from 'wouter';
import { useFormat } from '../../i18n/format';
import { Empty } from '../../ui/states';
import { useAddress } from './address';
import { useArtifactStrings } from './strings';

const fromTheTop = { page: undefined, item: undefined };
const folded = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const useSearchMatch = () => matcherOf(useAddress().get('q') ?? '');

/** Whether some texts hold every word of a search, ignoring case and accents. */
export function matcherOf(search: string): (...texts: string[]) => boolean {
  const words = folded(search).split(/\s+/).filter(Boolean);
  return (...texts) => {
    if (words.length === 0) return true;
    const all = folded(texts.join(' '));
    return words.every((word) => all.includes(word));
  };
}

export function SearchField({ label }: { label: string }) {
  const { get, go } = useAddress();
  return (
    <input
      type="search"
      className="search-field"
      aria-label={label}
      placeholder={label}
      value={get('q') ?? ''}
      onChange={({ target }) => go({ q: target.value, ...fromTheTop }, { replace: true })}
    />
  );
}

interface ChoicesProps {
  /** The parameter in the address. */
  name: string;
  label: string;
  current: string;
  options: { value: string; label: string; count?: number }[];
}

/** Views of one thing, of which the first is the default. */
export function Choices({ name, label, current, options }: ChoicesProps) {
  const { hrefWith } = useAddress();
  const { number } = useFormat();
  return (
    <nav className="segmented choices" aria-label={label}>
      {options.map(({ value, label, count }, index) => (
        <Link
          key={value}
          href={hrefWith({ [name]: index === 0 ? undefined : value, ...fromTheTop })}
          aria-current={value === current ? 'true' : undefined}
        >
          {label}
          {count !== undefined && <span className="choice-count"> {number(count)}</span>}
        </Link>
      ))}
    </nav>
  );
}

export function NothingMatches() {
  const text = useArtifactStrings();
  const clear = (
    <Link className="btn" href={useAddress().hrefWith({ q: undefined, show: undefined })}>
      {text.showEverything}
    </Link>
  );
  return <Empty icon="search" title={text.nothingMatches} action={clear} />;
}
