import './plan.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { useArtifacts } from '../../api/queries';
import { ExportButton } from '../../change/exports/export-button';
import { useProjectScope } from '../../shell/project-scope';
import { useShellStrings } from '../../shell/strings';
import { WaitingCount } from '../../shell/waiting-count';
import { PageHeader } from '../shared/artifact-page';
import { VersionButton } from '../shared/links';
import { usePlanStrings } from './strings';

const tabs = ['plan', 'plan/questions', 'plan/agent'] as const;
const byTab = 'plan-tab';

export function PlanTabs() {
  const text = usePlanStrings();
  const { unanswered } = useShellStrings();
  const { feature, pathTo } = useProjectScope();
  const [path] = useLocation();
  const bar = useRef<HTMLElement>(null);
  // Each tab is a page with a bar of its own, which takes over the focus from the one that led to it.
  useEffect(() => {
    if (history.state === byTab) bar.current?.querySelector<HTMLElement>('[aria-current]')?.focus();
  }, []);
  return (
    <nav ref={bar} className="tabs plan-tabs" aria-label={text.parts}>
      {tabs.map((tab) => (
        <Link
          key={tab}
          href={pathTo(tab)}
          state={byTab}
          aria-current={path.endsWith(tab) ? 'page' : undefined}
        >
          {text.tabs[tab]}
          {tab === 'plan/questions' && (
            <WaitingCount count={feature.unansweredQuestions} label={unanswered} />
          )}
        </Link>
      ))}
    </nav>
  );
}

/** A tab that does not wait for the feature's artifacts. */
export function PlanTab({ children }: { children: ReactNode }) {
  const { project, feature } = useProjectScope();
  const plan = useArtifacts(project.id, feature.id).data?.plan;
  return (
    <div className="page page-medium artifact-page">
      <PageHeader title={useShellStrings().pages.plan}>
        {plan && (
          <>
            <VersionButton item={plan} />
            <ExportButton />
          </>
        )}
      </PageHeader>
      <PlanTabs />
      {children}
    </div>
  );
}
