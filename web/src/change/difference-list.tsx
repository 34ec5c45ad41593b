import { useInfiniteQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../api/types';
import { useItemPaths } from '../artifacts/shared/item-paths';
import { ChangedFields, PartBadge } from '../artifacts/versions/changed-fields';
import { useVersionStrings } from '../artifacts/versions/strings';
import { Refusal } from '../ui/states';
import { useApplyStrings } from './apply/strings';
import { isNumbered, useItemNames } from './names';
import { useChangeStrings } from './strings';
import './change.css';

type Item = Schemas['Difference']['items'][number];
export type DifferenceQuery = ReturnType<typeof useDifference>;

const partsShown = 20;

/** For a difference that no longer moves: one that is between versions, or of a change that has ended. */
export const useDifference = (key: string[], read: (offset: number) => Promise<Schemas['Difference']>) =>
  useInfiniteQuery({
    queryKey: ['difference', ...key],
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: 0,
    getNextPageParam: ({ total, items }, _, offset) =>
      offset + items.length < total ? offset + items.length : undefined,
    select: ({ pages }) => ({
      since: pages[0]?.since,
      items: pages.flatMap(({ items }) => items.map(inSubstance)),
    }),
    staleTime: 'static',
  });

/** Version numbers move with every update, and each item that they stand for is listed by itself. */
function inSubstance(item: Item): Item {
  const bookkeeping = item.type === 'backlog' ? ['links', 'epics', 'stories'] : ['links'];
  const changes = item.changes
    .map((part) => ({ ...part, fields: part.fields.filter(({ field }) => !bookkeeping.includes(field)) }))
    .filter(({ fields }) => fields.length > 0);
  return { ...item, changes };
}

const isRewritten = ({ changes }: Item) => changes.length > 0;

/** One difference over many artifacts. */
export function DifferenceList({ query }: { query: DifferenceQuery }) {
  const text = useApplyStrings();
  const names = useItemNames();
  const items = query.data?.items ?? [];
  const renewed = items.filter((item) => !isRewritten(item) && item.type !== 'backlog').map(({ key }) => key);
  return (
    <div className="stack gap-2">
      {items.filter(isRewritten).map((item) => (
        <ItemDifference key={item.key} item={item} />
      ))}
      {renewed.length > 0 && <small>{text.renewed(names(renewed))}</small>}
      {items.length === 0 && <small>{text.noDifference}</small>}
      <Refusal error={query.error} />
      {query.hasNextPage && (
        <button className="btn btn-small" onClick={() => void query.fetchNextPage({ cancelRefetch: false })}>
          {text.showMore}
        </button>
      )}
    </div>
  );
}

function ItemDifference({ item: { key, type, title, from, to, changes } }: { item: Item }) {
  const text = useApplyStrings();
  const { types } = useChangeStrings();
  const { parts } = useVersionStrings();
  const versions = useItemPaths().versionsPath(key, to, from);
  const label = isNumbered(key) ? key : types[type];
  return (
    <article className="card card-flush compact-difference">
      <header>
        <h4 className="grow">
          {title ? (
            <>
              <small>{label}</small> <bdi>{title}</bdi>
            </>
          ) : (
            label
          )}
        </h4>
        <Link className="muted" href={versions}>
          {from === 0 ? text.isNew : `v${from} → v${to}`}
        </Link>
      </header>
      {changes.slice(0, partsShown).map(({ kind, id, name, change, fields }) => (
        <Fragment key={`${kind}:${id}`}>
          {kind !== 'whole' && (
            <p className="row gap-2 difference-part">
              <strong className="grow">
                <small>{parts[kind]}</small> {name}
              </strong>
              <PartBadge change={change} />
            </p>
          )}
          <ChangedFields fields={fields} />
        </Fragment>
      ))}
      {changes.length > partsShown && (
        <p className="both-screens">
          <Link href={versions}>{text.furtherParts(changes.length - partsShown)}</Link>
        </p>
      )}
    </article>
  );
}
