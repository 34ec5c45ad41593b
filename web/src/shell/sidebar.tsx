import { useState } from 'react';
import { useLocation } from 'wouter';
import { waitingIn } from '../features/waiting';
import { lookUp } from '../i18n/strings';
import { ScriptedBadge, StageBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { useTitle } from '../ui/use-title';
import { FeaturePicker, NewFeatureItem } from './feature-picker';
import { Brand, NavLink } from './frame';
import { useProjectScope } from './project-scope';
import { Spend } from './spend';
import { useShellStrings } from './strings';
import { WaitingCount } from './waiting-count';

const pageGroups = [
  [['sessions', 'message']],
  [
    ['brief', 'file'],
    ['backlog', 'board'],
    ['prototype', 'edit'],
    ['architecture', 'box'],
    ['decisions', 'pin'],
    ['plan', 'calendar'],
    ['trace', 'link'],
  ],
  [
    ['team', 'user'],
    ['audit', 'clock'],
    ['features', 'star'],
  ],
] as const;

/** A column on a wide screen; on a narrow one, a bar whose menu drops over the page. */
export function Sidebar() {
  const text = useShellStrings();
  const { project, feature, pathTo } = useProjectScope();
  const [path] = useLocation();
  const current = path.split('/')[3] ?? 'sessions';
  const [isOpen, setOpen] = useState(false);
  const featureName = project.features.length > 1 && current !== 'features' ? feature.name : undefined;
  useTitle(lookUp(text.pages, current), featureName, project.name);

  // The dialogs in the menu lead to another feature with no click on a link.
  const [shownFeature, setShownFeature] = useState(feature.id);
  if (shownFeature !== feature.id) {
    setShownFeature(feature.id);
    setOpen(false);
  }

  return (
    <header
      className="project-nav"
      onKeyDown={({ key, target, currentTarget }) =>
        key === 'Escape' && currentTarget.contains(target as Node) && setOpen(false)
      }
      onClick={({ target }) => target instanceof Element && target.closest('a') && setOpen(false)}
    >
      <div className="project-nav-bar">
        <Brand />
        <strong className="narrow-only grow truncate">
          {isOpen ? project.name : (featureName ?? project.name)}
        </strong>
        <button
          className="btn btn-ghost btn-small narrow-only"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={isOpen ? 'close' : 'menu'} />
          {text.menu}
        </button>
      </div>
      <div className="project-nav-body" data-open={isOpen}>
        <div className="stack gap-2 project-nav-block">
          <strong className="project-name">{project.name}</strong>
          <FeaturePicker />
          <div className="row wrap gap-1">
            <StageBadge stage={feature.stage} />
            {project.scripted && <ScriptedBadge />}
          </div>
        </div>
        <nav className="stack gap-3" aria-label={text.projectPages}>
          {pageGroups.map((pages) => (
            <div key={pages[0][0]}>
              {pages.map(([page, icon]) => (
                <NavLink
                  key={page}
                  href={pathTo(page === 'sessions' ? '' : page)}
                  icon={icon}
                  isCurrent={page === current}
                >
                  <span className="grow">{text.pages[page]}</span>
                  {page === 'sessions' && (
                    <WaitingCount count={waitingIn(project, feature).length} label={text.waiting} />
                  )}
                  {page === 'plan' && (
                    <WaitingCount count={feature.unansweredQuestions} label={text.unanswered} />
                  )}
                </NavLink>
              ))}
              {pages === pageGroups.at(-1) && <NewFeatureItem />}
            </div>
          ))}
        </nav>
        <div className="project-nav-foot">
          <div className="project-nav-block">
            <Spend project={project} />
          </div>
          <NavLink href="/" icon="home">
            {text.allProjects}
          </NavLink>
          <NavLink href="/settings" icon="settings">
            {text.settings}
          </NavLink>
        </div>
      </div>
    </header>
  );
}
