import { useState } from 'react';
import { Link } from 'wouter';
import { Icon } from '../../ui/icon';
import { useCatalogue } from './catalogue';
import { shortName, useItemPaths } from './item-paths';
import { useArtifactStrings } from './strings';

const shownAtFirst = 8;

/** Links to related items under a label. Nothing, when there are none. */
export function Related({ label, keys }: { label: string; keys: string[] }) {
  const text = useArtifactStrings();
  const { titleOf } = useCatalogue();
  const { itemPath } = useItemPaths();
  const [showsAll, setShowsAll] = useState(false);
  if (keys.length === 0) return null;

  const shown = showsAll ? keys : keys.slice(0, shownAtFirst);
  return (
    <div className="related">
      <small>{label}</small>
      {shown.map((key) => (
        <Link key={key} className="chip" href={itemPath(key)} title={titleOf(key)}>
          {key.includes(':') ? (titleOf(key) ?? shortName(key)) : key}
        </Link>
      ))}
      {keys.length > shownAtFirst && (
        <button className="chip" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? text.fewer : text.more(keys.length - shown.length)}
        </button>
      )}
    </div>
  );
}

interface Versioned {
  key: string;
  version: number;
}

/** Leads from an item's current version to its earlier ones. */
export function VersionLink({ item, name = item.key }: { item: Versioned; name?: string }) {
  const label = `v${item.version}: ${useArtifactStrings().versionsOf(name)}`;
  return (
    <Link
      className="chip version-link"
      href={useItemPaths().versionsPath(item.key)}
      aria-label={label}
      title={label}
    >
      v{item.version}
    </Link>
  );
}

/** The same, for the artifact that a whole page shows. */
export function VersionButton({ item }: { item: Versioned }) {
  return (
    <Link className="btn btn-small" href={useItemPaths().versionsPath(item.key)}>
      <Icon name="clock" />
      {useArtifactStrings().version(item.version)}
    </Link>
  );
}
