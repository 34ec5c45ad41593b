import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { api, hasCode } from '../api/client';
import { useCommand } from '../api/use-command';
import { NoModelNotice } from '../home/no-model-notice';
import { useMayWrite, useMe } from '../people/me';
import { NotFound } from '../shell/dead-ends';
import { useShellStrings } from '../shell/strings';
import { ScriptedBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { Loaded, Loading } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { type Site, sitePath, useSite } from './api';
import { BriefForm } from './forms/brief-form';
import { EntryForm } from './forms/entry-form';
import { Suggestions } from './forms/suggestions';
import { NewTab, SiteRefusal } from './pieces';
import { QaPage } from './qa/qa-page';
import { SpentToday } from './sites-page';
import { useSiteStrings } from './strings';
import { Queue } from './tasks/queue';
import { TaskPage } from './tasks/task-page';

export function SitePage({ id }: { id: string }) {
  const query = useSite(id);
  const me = useMe();
  if (hasCode(query.error, 'site_not_found')) return <NotFound />;
  return (
    <div className="page sites">
      <Loaded query={query}>
        {(site) => (
          <>
            <Header site={site} />
            <Tabs site={site} />
            {query.isError && <SiteRefusal error={query.error} />}
            {me ? <Section site={site} /> : <Loading />}
          </>
        )}
      </Loaded>
    </div>
  );
}

const collectionPath = (site: Site, collection: string) => `${sitePath(site.id)}/collections/${collection}`;

function Section({ site }: { site: Site }) {
  const mayWrite = useMayWrite();
  return (
    <Switch>
      <Route path="/sites/:site">
        {mayWrite && !site.scripted && <NoModelNotice />}
        <div className="site-desk">
          {mayWrite && (site.scripted ? <Suggestions site={site} /> : <BriefForm site={site} />)}
          <Queue site={site} />
        </div>
      </Route>
      <Route path="/sites/:site/tasks/:id">{({ id }) => <TaskPage key={id} site={site} id={id} />}</Route>
      <Route path="/sites/:site/qa">
        <QaPage site={site} />
      </Route>
      {(mayWrite ? site.collections : []).map((collection) => (
        <Route key={collection.id} path={collectionPath(site, collection.id)}>
          <EntryForm site={site} collection={collection} />
        </Route>
      ))}
      <Redirect to={sitePath(site.id)} replace />
    </Switch>
  );
}

function Header({ site }: { site: Site }) {
  const text = useSiteStrings();
  const mayWrite = useMayWrite();
  const [, navigate] = useLocation();
  const rebuild = useCommand(
    (headers) => api.POST('/api/sites/{site}/rebuild', { headers, params: { path: { site: site.id } } }),
    () => navigate(sitePath(site.id)),
  );
  useTitle(site.name, useShellStrings().sites);
  return (
    <>
      <header className="page-header">
        <div className="stack gap-1">
          <div className="row wrap gap-2">
            <h1>{site.name}</h1>
            {site.scripted && <ScriptedBadge />}
          </div>
          <p>
            <small>{text.modes[site.mode]} · </small>
            <SpentToday site={site} />
          </p>
        </div>
        <div className="row wrap gap-2">
          {mayWrite && (
            <button
              className="btn"
              title={text.rebuildHint}
              disabled={rebuild.isPending}
              onClick={() => rebuild.mutate()}
            >
              <Icon name="refresh" />
              {text.rebuild}
            </button>
          )}
          {mayWrite && site.servedUrl !== site.url && (
            <NewTab className="btn" href={site.servedUrl}>
              <Icon name="edit" />
              {text.editInPlace}
            </NewTab>
          )}
          <NewTab className="btn" href={site.url}>
            <Icon name="link" />
            {text.openSite}
          </NewTab>
        </div>
      </header>
      <SiteRefusal error={rebuild.error} />
    </>
  );
}

function Tabs({ site }: { site: Site }) {
  const text = useSiteStrings();
  const [path] = useLocation();
  const collections = useMayWrite() ? site.collections : [];
  const home = sitePath(site.id);
  const tabs = [
    { href: home, label: text.briefs, count: site.onQueue + site.awaitingReview },
    ...collections.map(({ id, label }) => ({ href: collectionPath(site, id), label, count: 0 })),
    { href: `${home}/qa`, label: text.quality, count: site.findings },
  ];
  const current = tabs.find(({ href }) => href === path)?.href ?? home;
  return (
    <nav className="tabs" aria-label={site.name}>
      {tabs.map(({ href, label, count }) => (
        <Link key={href} href={href} aria-current={href === current ? 'page' : undefined}>
          {label} {count > 0 && <span className="badge">{count}</span>}
        </Link>
      ))}
    </nav>
  );
}
