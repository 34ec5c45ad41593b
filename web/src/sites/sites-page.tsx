import { Link } from 'wouter';
import { useFormat } from '../i18n/format';
import { usePeopleStrings } from '../people/strings';
import { useShellStrings } from '../shell/strings';
import { ScriptedBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { Empty, Loaded } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { type Site, sitePath, useSites } from './api';
import { AddYourSite } from './pieces';
import { useSiteStrings } from './strings';

export function SitesPage() {
  const text = useSiteStrings();
  const title = useShellStrings().sites;
  const { noSiteGranted, askForGrant } = usePeopleStrings();
  useTitle(title);
  return (
    <div className="page page-medium sites">
      <header className="stack gap-1">
        <h1>{title}</h1>
        <p className="muted">{text.lead}</p>
      </header>
      <Loaded query={useSites()}>
        {(sites) => (
          <>
            <div className="grid-2 gap-4">
              {sites.map((site) => (
                <SiteCard key={site.id} site={site} />
              ))}
            </div>
            {sites.length === 0 && (
              <Empty icon="lock" title={noSiteGranted}>
                {askForGrant}
              </Empty>
            )}
            {sites.some(({ scripted }) => scripted) && <AddYourSite />}
          </>
        )}
      </Loaded>
    </div>
  );
}

function SiteCard({ site }: { site: Site }) {
  const text = useSiteStrings();
  return (
    <Link className="card stack" href={sitePath(site.id)}>
      <div className="row">
        <span className="tile tone-info">
          <Icon name="image" />
        </span>
        <div className="stack gap-0 grow">
          <h2>{site.name}</h2>
          <small className="truncate">{site.url.replace(/^https?:\/\/|\/$/g, '')}</small>
        </div>
        {site.scripted && <ScriptedBadge />}
      </div>
      <div className="spread wrap">
        <div className="row wrap gap-1">
          {site.awaitingReview > 0 && (
            <span className="badge tone-warning">{text.toReview(site.awaitingReview)}</span>
          )}
          {site.onQueue > 0 && <span className="badge tone-accent">{text.onQueue(site.onQueue)}</span>}
          {site.findings > 0 && <span className="badge">{text.findings(site.findings)}</span>}
          {site.awaitingReview + site.onQueue + site.findings === 0 && <small>{text.quiet}</small>}
        </div>
        <SpentToday site={site} />
      </div>
    </Link>
  );
}

export function SpentToday({ site }: { site: Site }) {
  const text = useSiteStrings();
  const { money } = useFormat();
  const spent = money(site.spentTodayMicros, site.spendIsEstimate && !site.scripted);
  return (
    <small>
      {site.scripted
        ? text.simulatedToday(spent)
        : text.spentToday(spent, money(site.budgetUsd.day * 1_000_000))}
    </small>
  );
}
