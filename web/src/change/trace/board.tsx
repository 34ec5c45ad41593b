import { type KeyboardEvent, useId, useState } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../../artifacts/shared/address';
import { useFormat } from '../../i18n/format';
import { lookUp } from '../../i18n/strings';
import { Icon } from '../../ui/icon';
import { type Graph, marks, type TraceItem } from '../graph';
import { MarkBadge } from '../marks';
import { isNumbered } from '../names';
import { useChangeStrings } from '../strings';
import { itemsOfStage, type Light, type Stage, stages } from './stages';
import { useTraceStrings } from './strings';

const shownAtFirst = 20;
const shownPerPress = 100;

interface Props {
  graph: Graph;
  items: TraceItem[];
  lights: Map<string, Light>;
}

/** A column for each stage. Where they do not fit side by side, an unfiltered trace shows one at a time. */
export function Board({ isWhole, ...props }: Props & { isWhole: boolean }) {
  const text = useTraceStrings();
  const { oneOf, hrefWith } = useAddress();
  const current = oneOf('stage', ['rules', ...stages]);
  return (
    <>
      {isWhole && (
        <nav className="tabs trace-stages" aria-label={text.stage}>
          {stages.map((stage) => (
            <Link
              key={stage}
              href={hrefWith({ stage })}
              replace
              aria-current={stage === current || undefined}
            >
              {text.stages[stage]}
            </Link>
          ))}
        </nav>
      )}
      <div
        className="trace-board"
        data-whole={isWhole}
        data-lit={props.lights.size > 0}
        onKeyDown={moveFocus}
      >
        {stages.map((stage) => (
          <Column key={stage} stage={stage} isCurrent={stage === current} {...props} />
        ))}
      </div>
    </>
  );
}

/** Tab stops once in each column, and the arrows go from item to item. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = lookUp(
    { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] },
    event.key,
  );
  if (!step || event.altKey || event.metaKey) return;
  const columns = [...event.currentTarget.children]
    .map((column) => [...column.querySelectorAll('a')].filter((link) => link.offsetParent))
    .filter((links) => links.length > 0);
  const [across = 0, down = 0] = step;
  const at = columns.findIndex((links) => links.some((link) => link === event.target));
  const row = columns[at]?.findIndex((link) => link === event.target);
  const links = columns[at + across];
  if (row === undefined || !links) return;
  event.preventDefault();
  links[Math.min(row + down, links.length - 1)]?.focus();
}

function Column({
  stage,
  isCurrent,
  graph,
  items: all,
  lights,
}: Props & { stage: Stage; isCurrent: boolean }) {
  const text = useTraceStrings();
  const { number } = useFormat();
  const { hrefWith } = useAddress();
  const titleId = useId();
  const [limit, setLimit] = useState(shownAtFirst);
  const items = itemsOfStage(stage, all, lights);
  const lit = items.filter(({ key }) => lights.has(key)).length;
  const isRelevant = (lights.size > 0 ? lit : items.length) > 0;

  return (
    <section
      className="trace-column"
      aria-labelledby={titleId}
      data-current={isCurrent}
      data-relevant={isRelevant}
    >
      <header>
        <h2 id={titleId}>{text.stages[stage]}</h2>
        <small className="grow">
          {lights.size > 0 ? text.litOf(number(lit), number(items.length)) : number(items.length)}
        </small>
        {stage !== stages.at(-1) && <Icon name="arrow-right" />}
      </header>
      {items.length === 0 && <small className="trace-none">{text.none}</small>}
      <ul>
        {items.slice(0, limit).map((item, index) => {
          const light = lights.get(item.key);
          return (
            <li key={item.key} data-light={light}>
              <Link
                className="trace-item"
                href={hrefWith({ item: light === 'selected' ? undefined : item.key })}
                aria-current={light === 'selected' || undefined}
                tabIndex={index === 0 ? 0 : -1}
              >
                <Face item={item} graph={graph} />
                {light && light !== 'selected' && (
                  <span className="visually-hidden">{text.lights[light]}</span>
                )}
              </Link>
            </li>
          );
        })}
      </ul>
      {items.length > limit && (
        <button
          className="btn btn-ghost btn-small"
          data-unlit={lights.size > 0 && lit <= limit}
          onClick={() => setLimit(limit + shownPerPress)}
        >
          {text.showMore(number(items.length - limit))}
        </button>
      )}
    </section>
  );
}

function Face({ item: { key, type, title, retired }, graph }: { item: TraceItem; graph: Graph }) {
  const text = useChangeStrings();
  return (
    <>
      <span className="trace-item-head">
        {type !== 'message' && <small>{isNumbered(key) ? key : text.types[type]}</small>}
        {retired && <span className="badge">{text.withdrawn}</span>}
        {marks.map((mark) => graph.has(mark, key) && <MarkBadge key={mark} mark={mark} />)}
      </span>
      <span className="trace-item-title" dir="auto">
        {type === 'message' ? `“${title}”` : title}
      </span>
    </>
  );
}
