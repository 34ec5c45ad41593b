import { useState } from 'react';
import { useLocation } from 'wouter';
import { lookUp } from '../i18n/strings';
import { ScriptedBadge, StageBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { useTitle } from '../ui/use-title';
import { FeaturePicker } from './feature-picker';
import { Brand, NavLink } from './frame';
import { useProjectScope } from './project-scope';
import { Spend } from './spend';
import { useShellStrings } from './strings';

const pageGroups = [
  [['sessions', 'message']],
  [
    ['brief', 'file'],
    ['backlog', 'board'],
    ['prototype', 'edit'],
    ['architecture', 'box'],
    ['decisions', 'pin'],
    ['plan', 'calendar'],
  ],
  [
    ['team', 'user'],
    ['audit', 'clock'],
  ],
] as const;

/** A column on a wide screen; on a narrow one, a bar whose menu drops over the page. */
export function Sidebar() {
  const text = useShellStrings();
  const { project, feature, pathTo } = useProjectScope();
  const [path] = useLocation();
  const current = path.split('/')[3] ?? 'sessions';
  const [isOpen, setOpen] = useState(false);
  const waiting = project.waiting.length;
  useTitle(lookUp(text.pages, current), project.name);

  return (
    <header
      className="project-nav"
      onKeyDown={({ key }) => key === 'Escape' && setOpen(false)}
      onClick={({ target }) => target instanceof Element && target.closest('a') && setOpen(false)}
    >
      <div className="project-nav-bar">
        <Brand />
        <strong className="narrow-only grow truncate">{project.name}</strong>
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
                  {page === 'sessions' && waiting > 0 && (
                    <span className="badge tone-accent" role="img" aria-label={text.waiting(waiting)}>
                      {waiting}
                    </span>
                  )}
                </NavLink>
              ))}
            </div>
          ))}
        </nav>
        {!project.scripted && <FeaturePicker onChosen={() => setOpen(false)} />}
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
