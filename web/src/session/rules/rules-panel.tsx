import './rules.css';
import type { UseQueryResult } from '@tanstack/react-query';
import { memo } from 'react';
import { Link } from 'wouter';
import type { Artifacts, Schemas } from '../../api/types';
import { EditActions, isAssumption, SettleAssumption } from '../../change/edit/actions';
import { TraceLink } from '../../change/marks';
import { RuleOrigin } from '../../change/rule-origin';
import { useProjectScope } from '../../shell/project-scope';
import { RuleSourceBadge } from '../../ui/badges';
import { Icon } from '../../ui/icon';
import { Loaded } from '../../ui/states';
import { useCommonStrings } from '../../ui/strings';
import { useRulesStrings } from './strings';

export function RulesPanel({ artifacts }: { artifacts: UseQueryResult<Artifacts> }) {
  const text = useRulesStrings();
  const rules = artifacts.data?.rules ?? [];
  const withdrawn = artifacts.data?.withdrawn.rules.length ?? 0;
  const { pathTo } = useProjectScope();
  const assumed = rules.filter(isAssumption).length;
  return (
    <section className="rules-panel" aria-label={text.title}>
      <header className="row gap-2">
        <h2>{text.title}</h2>
        <small className="grow">{rules.length || ''}</small>
        {assumed > 0 && <span className="badge tone-warning">{text.assumedCount(assumed)}</span>}
      </header>
      <div className="rules-list">
        <Loaded query={artifacts}>
          {() =>
            rules.length === 0 ? (
              <p className="rules-none">
                <Icon name="check" />
                {text.none}
              </p>
            ) : (
              // Newest first, so that a rule appears in view as it is recorded.
              rules.toReversed().map((rule) => <Rule key={rule.key} rule={rule} />)
            )
          }
        </Loaded>
        {withdrawn > 0 && (
          <Link className="rules-withdrawn muted small" href={pathTo('brief', { show: 'withdrawn' })}>
            {text.withdrawnCount(withdrawn)}
          </Link>
        )}
      </div>
    </section>
  );
}

const Rule = memo(function Rule({ rule }: { rule: Schemas['Rule'] }) {
  const text = useRulesStrings();
  const { ruleKinds } = useCommonStrings();
  return (
    <div className="rule-entry">
      <details className="rule">
        <summary>
          <span className="rule-title">{rule.title}</span>
          {rule.kind === 'question' ? (
            <span className="badge tone-info">{ruleKinds.question}</span>
          ) : (
            <RuleSourceBadge source={rule.source} />
          )}
          <small>
            {rule.key}
            {rule.kind === 'constraint' && ` · ${ruleKinds.constraint}`}
          </small>
        </summary>
        <div className="stack gap-2">
          <p>{rule.description}</p>
          <RuleOrigin rule={rule} />
          {isAssumption(rule) && <p className="toned tone-warning">{text.assumedHint}</p>}
          <div className="item-actions">
            <EditActions item={rule} />
            <TraceLink itemKey={rule.key} isButton />
          </div>
        </div>
      </details>
      {isAssumption(rule) && (
        <div className="item-actions">
          <SettleAssumption rule={rule} />
        </div>
      )}
    </div>
  );
});
