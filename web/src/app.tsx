import { lazy, Suspense } from 'react';
import { Route, Switch, useRoute } from 'wouter';
import { useIsSignedOut } from './api/query-client';
import { Home } from './home/home';
import { NewProject } from './home/new-project';
import { Settings } from './settings/settings';
import { ExpiredLink, NotFound, SignedOut } from './shell/dead-ends';
import { HomeFrame } from './shell/frame';
import { ProjectShell } from './shell/project-shell';

const SiteRoutes = lazy(async () => ({ default: (await import('./sites/routes')).SiteRoutes }));
const ConsolePanel = lazy(async () => ({ default: (await import('./console/panel/panel')).ConsolePanel }));

export function App() {
  const isSignedOut = useIsSignedOut();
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
  if (isSignedOut) {
    return (
      <HomeFrame isSignedOut>
        <SignedOut byExpiredLink={isExpiredLink} />
      </HomeFrame>
    );
  }
  if (inProject) return <ProjectShell key={inProject.project} projectId={inProject.project} />;
  return (
    <HomeFrame>
      <Switch>
        <Route path="/" component={Home} />
        <Route path="/new" component={NewProject} />
        <Route path="/sites/*?">
          <SiteRoutes />
        </Route>
        <Route path="/settings" component={Settings} />
        <Route path="/link-expired" component={ExpiredLink} />
        <Route component={NotFound} />
      </Switch>
    </HomeFrame>
  );
}
