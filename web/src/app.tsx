import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { Redirect, Route, Switch, useRoute } from 'wouter';
import { useIsSignedOut } from './api/query-client';
import { Home } from './home/home';
import { NewProject } from './home/new-project';
import { meQuery } from './people/me';
import { ExpiredLink, NotFound, SignedOut } from './shell/dead-ends';
import { HomeFrame } from './shell/frame';
import { ProjectShell } from './shell/project-shell';

const SiteRoutes = lazy(async () => ({ default: (await import('./sites/routes')).SiteRoutes }));
const ConsolePanel = lazy(async () => ({ default: (await import('./console/panel/panel')).ConsolePanel }));
const Settings = lazy(async () => ({ default: (await import('./settings/settings')).Settings }));
const PeoplePage = lazy(async () => ({ default: (await import('./people/people-page')).PeoplePage }));
const Join = lazy(async () => ({ default: (await import('./people/join')).Join }));

/** The gateway enforces a change of role or grants at once. This is how soon an open page shows it. */
const accessPollMs = 5_000;

export function App() {
  const isSignedOut = useIsSignedOut();
  const me = useQuery({ ...meQuery, refetchInterval: isSignedOut ? false : accessPollMs }).data;
  const [isJoining] = useRoute('/join');
  const [isExpiredLink] = useRoute('/link-expired');
  const [, inProject] = useRoute('/projects/:project/*?');
  const [, inConsole] = useRoute('/console/:site');

  if (inConsole) {
    return (
      <Suspense>
        <ConsolePanel siteId={inConsole.site} />
      </Suspense>
    );
  }
  if (isJoining) {
    return (
      <HomeFrame isSignedOut={!me}>
        <Join />
      </HomeFrame>
    );
  }
  if (isSignedOut) {
    return (
      <HomeFrame isSignedOut>
        <SignedOut byExpiredLink={isExpiredLink} />
      </HomeFrame>
    );
  }
  const isUngranted =
    inProject && me && !me.grants.everything && !me.grants.projects.includes(inProject.project);
  if (inProject && !isUngranted)
    return <ProjectShell key={inProject.project} projectId={inProject.project} />;
  return (
    <HomeFrame>
      <Switch>
        <Route path="/" component={Home} />
        <Route path="/new">
          {me?.may.createProjects === false ? <Redirect to="/" replace /> : <NewProject />}
        </Route>
        <Route path="/people">
          {me && (me.may.managePeople ? <PeoplePage /> : <Redirect to="/" replace />)}
        </Route>
        <Route path="/sites/*?">
          <SiteRoutes />
        </Route>
        <Route path="/settings">
          <Settings />
        </Route>
        <Route path="/link-expired" component={ExpiredLink} />
        <Route component={NotFound} />
      </Switch>
    </HomeFrame>
  );
}
