import './sites.css';
import { Route, Switch } from 'wouter';
import { NotFound } from '../shell/dead-ends';
import { SitePage } from './site-page';
import { SitesPage } from './sites-page';

export function SiteRoutes() {
  return (
    <Switch>
      <Route path="/sites" component={SitesPage} />
      <Route path="/sites/:site/*?">{({ site }) => <SitePage key={site} id={site} />}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
