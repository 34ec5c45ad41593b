import './plan.css';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useProjectScope } from '../../shell/project-scope';
import { useShellStrings } from '../../shell/strings';
import { WaitingCount } from '../../shell/waiting-count';
import { PageHeader } from '../shared/artifact-page';
import { usePlanStrings } from './strings';

const tabs = ['plan', 'plan/questions', 'plan/agent'] as const;

export function PlanTabs() {
  const text = usePlanStrings();
  const { unanswered } = useShellStrings();
  const { feature, pathTo } = useProjectScope();
  const [path] = useLocation();
  return (
    <nav className="tabs plan-tabs" aria-label={text.parts}>
      {tabs.map((tab) => (
        <Link key={tab} href={pathTo(tab)} aria-current={path.endsWith(tab) ? 'page' : undefined}>
          {text.tabs[tab]}
          {tab === 'plan/questions' && (
            <WaitingCount count={feature.unansweredQuestions} label={unanswered} />
          )}
        </Link>
      ))}
    </nav>
  );
}

/** A tab that needs none of the feature's artifacts. */
export const PlanTab = ({ children }: { children: ReactNode }) => (
  <div className="page page-medium artifact-page">
    <PageHeader title={useShellStrings().pages.plan} />
    <PlanTabs />
    {children}
  </div>
);
