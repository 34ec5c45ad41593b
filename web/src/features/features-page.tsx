import './features.css';
import { useState } from 'react';
import { Link } from 'wouter';
import { useProjectCodebase } from '../api/queries';
import type { Feature } from '../api/types';
import { PageHeader } from '../artifacts/shared/artifact-page';
import { useHomeStrings } from '../home/strings';
import { useFormat } from '../i18n/format';
import { useMayWrite } from '../people/me';
import { sessionPath, useProjectScope } from '../shell/project-scope';
import { useShellStrings } from '../shell/strings';
import { useAgentName } from '../ui/agent';
import { StageBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { Loaded } from '../ui/states';
import { CodebaseCard } from './codebase/codebase-card';
import { type Placement, PlacementFacts } from './codebase/placement';
import { NewFeature } from './new-feature';
import { useFeatureStrings } from './strings';
import { TaskMeter } from './task-meter';
import { featurePath, featuresByNeed, waitingIn } from './waiting';

export function FeaturesPage() {
  const { pages, newFeature } = useShellStrings();
  const { project } = useProjectScope();
  const codebase = useProjectCodebase(project.id);
  const [isAdding, setAdding] = useState(false);
  const mayAdd = useMayWrite() && !project.scripted;
  return (
    <div className="page page-medium artifact-page">
      <PageHeader title={pages.features}>
        {mayAdd && (
          <button className="btn btn-primary btn-small" onClick={() => setAdding(true)}>
            <Icon name="plus" />
            {newFeature}
          </button>
        )}
      </PageHeader>
      <Loaded query={codebase}>
        {(named) => (
          <>
            {!project.scripted && <CodebaseCard named={named} />}
            <div className="card card-flush">
              <ol className="list">
                {featuresByNeed(project).map((feature) => (
                  <FeatureRow
                    key={feature.id}
                    feature={feature}
                    placement={named.features.find(({ id }) => id === feature.id)}
                  />
                ))}
              </ol>
            </div>
          </>
        )}
      </Loaded>
      {isAdding && <NewFeature onClose={() => setAdding(false)} />}
    </div>
  );
}

function FeatureRow({ feature, placement }: { feature: Feature; placement?: Placement }) {
  const text = useFeatureStrings();
  const { money } = useFormat();
  const { project } = useProjectScope();
  return (
    <li className="feature-row">
      <span className="feature-number">#{feature.number}</span>
      <div className="stack gap-1">
        <div className="row wrap feature-heading">
          <h2 className="item-title">
            <Link href={featurePath(project, feature.id, feature.stage === 'approved' ? 'plan' : '')}>
              {feature.name}
            </Link>
          </h2>
          <StageBadge stage={feature.stage} />
        </div>
        <WhatWaits feature={feature} />
      </div>
      <div className="feature-figures">
        <TaskMeter tasks={feature.tasks} />
        <small className="amount">
          {text.spent(`${project.spendIsEstimate ? '≈ ' : ''}${money(feature.spentMicros)}`)}
        </small>
      </div>
      {placement && <PlacementFacts placement={placement} />}
    </li>
  );
}

function WhatWaits({ feature }: { feature: Feature }) {
  const text = useFeatureStrings();
  const { waits } = useHomeStrings();
  const nameOf = useAgentName();
  const { project } = useProjectScope();
  const lines = waitingIn(project, feature).map(({ kind, agent, sessionId }) => ({
    words: waits[kind](nameOf(agent)),
    href: sessionPath(project.id, sessionId),
    isFailure: kind === 'failure',
  }));
  if (feature.unansweredQuestions > 0) {
    const href = featurePath(project, feature.id, 'plan/questions');
    lines.push({ words: text.questions(feature.unansweredQuestions), href, isFailure: false });
  }
  // Two offers to one agent read the same, and are decided in the same place.
  return [...new Map(lines.map((line) => [line.words + line.href, line]))].map(
    ([key, { words, href, isFailure }]) => (
      <Link
        key={key}
        className={`small feature-wait toned tone-${isFailure ? 'danger' : 'accent'}`}
        href={href}
      >
        <Icon name={isFailure ? 'alert' : 'bell'} /> {words}
      </Link>
    ),
  );
}
