import './features.css';
import { type KeyboardEvent, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useProjectScope } from '../shell/project-scope';
import { useShellStrings } from '../shell/strings';
import { WaitingCount } from '../shell/waiting-count';
import { StageBadge } from '../ui/badges';
import { CloseButton, Dialog } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { useFeatureStrings } from './strings';
import { countWaiting, featurePath, featuresByNeed } from './waiting';

/** The kind of page at a path: a session or an item's versions belong to one feature alone. */
const kindOfPage = (path: string) =>
  path
    .split('/')
    .slice(3)
    .join('/')
    .replace(/^sessions\/.*|\/versions\/.*/, '');

const folded = (words: string) => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();

function moveByArrow(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, .list > a')];
  const here = stops.findIndex((stop) => stop === document.activeElement);
  stops[here + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
}

/** Enter in the search goes to the first feature that matches. */
export function SwitchFeature({ onClose }: { onClose: () => void }) {
  const text = useFeatureStrings();
  const { waiting } = useShellStrings();
  const { project, feature: current, pathTo } = useProjectScope();
  const [path, navigate] = useLocation();
  const [sought, setSought] = useState('');
  const found = featuresByNeed(project).filter(({ number, name }) =>
    folded(`#${number} ${name}`).includes(folded(sought)),
  );
  const pathOf = (featureId: string) => featurePath(project, featureId, kindOfPage(path));

  function goToFirst() {
    if (!found[0]) return;
    navigate(pathOf(found[0].id));
    onClose();
  }

  return (
    <Dialog title={text.switchTitle} onClose={onClose} closesOnLink>
      <form className="stack gap-3" onSubmit={submitted(goToFirst)} onKeyDown={moveByArrow}>
        <input
          aria-label={text.find}
          placeholder={text.find}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
        <div className="card card-flush feature-choices">
          <div className="list">
            {found.map((feature) => (
              <Link
                key={feature.id}
                href={pathOf(feature.id)}
                aria-current={feature === current ? 'true' : undefined}
              >
                <span className="feature-number">#{feature.number}</span>
                <span className="grow truncate">{feature.name}</span>
                <WaitingCount count={countWaiting(project, feature)} label={waiting} />
                <StageBadge stage={feature.stage} />
              </Link>
            ))}
            {found.length === 0 && <small role="status">{text.noMatch}</small>}
          </div>
        </div>
        <div className="spread">
          <Link className="small" href={pathTo('features')}>
            {text.all}
          </Link>
          <CloseButton />
        </div>
      </form>
    </Dialog>
  );
}
