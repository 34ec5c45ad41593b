import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { hasOwnVersions, useItemPaths } from '../artifacts/shared/item-paths';
import { Icon } from '../ui/icon';
import type { Mark } from './graph';
import { useItemNames } from './names';
import { useTrace } from './queries';
import { useChangeStrings } from './strings';

const looks = {
  stale: { tone: 'warning', icon: 'alert' },
  atRisk: { tone: 'info', icon: 'clock' },
  uncovered: { tone: 'danger', icon: 'info' },
};
const reasonsShown = 4;

export function MarkBadge({ mark }: { mark: Mark }) {
  const { tone, icon } = looks[mark];
  return (
    <span className={`badge tone-${tone}`}>
      <Icon name={icon} />
      {useChangeStrings().marks[mark]}
    </span>
  );
}

/** "Stale" or "At risk", for an item that is. */
export function ChangeMark({ itemKey }: { itemKey: string }) {
  const graph = useTrace().data;
  const mark = (['stale', 'atRisk'] as const).find((each) => graph?.has(each, itemKey));
  return mark && <MarkBadge mark={mark} />;
}

/** The mark with its reason, and the way to what changed. */
export function WhyMarked({ itemKey }: { itemKey: string }) {
  const text = useChangeStrings();
  const names = useItemNames();
  const { versionsPath, itemPath } = useItemPaths();
  const graph = useTrace().data;
  const sources = graph?.stale.get(itemKey);
  if (graph?.has('atRisk', itemKey))
    return <Reason mark="atRisk">{text.restsOnStale(names(graph.staleAbove(itemKey)))}</Reason>;
  if (!sources) return null;
  return (
    <Reason mark="stale">
      {sources.slice(0, reasonsShown).map(({ key, retired, madeAgainst, version }) => (
        <p key={key}>
          {(retired ? text.sourceWithdrawn : text.sourceChanged)(names([key]))}{' '}
          {hasOwnVersions(key) ? (
            <Link href={versionsPath(key, version, madeAgainst)}>{text.seeWhatChanged}</Link>
          ) : (
            !retired && <Link href={itemPath(key)}>{text.seeItNow}</Link>
          )}
        </p>
      ))}
      {sources.length > reasonsShown && <p>{text.furtherSources(sources.length - reasonsShown)}</p>}
    </Reason>
  );
}

export const Reason = ({ mark, children }: { mark: Mark; children: ReactNode }) => (
  <div className="mark-reason small">
    <MarkBadge mark={mark} />
    <div>{children}</div>
  </div>
);

export function TraceLink({ itemKey, isButton }: { itemKey: string; isButton?: boolean }) {
  const text = useChangeStrings();
  return (
    <Link
      className={isButton ? 'btn btn-small' : 'chip version-link'}
      href={useItemPaths().tracePath(itemKey)}
      aria-label={text.traceOf(useItemNames()([itemKey]))}
    >
      {isButton && <Icon name="link" />}
      {text.trace}
    </Link>
  );
}
