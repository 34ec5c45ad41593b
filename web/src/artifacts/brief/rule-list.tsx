import type { Artifacts, Schemas } from '../../api/types';
import { EditActions, isAssumption, SettleAssumption } from '../../change/edit/actions';
import { TraceLink } from '../../change/marks';
import { RuleOrigin } from '../../change/rule-origin';
import { RuleSourceBadge } from '../../ui/badges';
import { useCommonStrings } from '../../ui/strings';
import { useAddress } from '../shared/address';
import { useCatalogue } from '../shared/catalogue';
import { useChosen } from '../shared/chosen';
import { Choices, NothingMatches, SearchField, useSearchMatch } from '../shared/filters';
import { Related, VersionLink } from '../shared/links';
import { Pager, usePage } from '../shared/paging';
import { useArtifactStrings } from '../shared/strings';
import { useBriefStrings } from './strings';
import './brief.css';

type Rule = Schemas['Rule'];

const views = ['all', 'stated', 'assumed', 'confirmed', 'imported', 'question', 'withdrawn'] as const;
/** These are offered only once they hold something. */
const rareViews = ['confirmed', 'imported', 'withdrawn'];

const viewOf = ({ retired, kind, source }: Rule) =>
  retired ? 'withdrawn' : kind === 'question' ? kind : source;
const isIn = (view: (typeof views)[number]) => (rule: Rule) =>
  view === 'all' ? !rule.retired : view === viewOf(rule);

export function RuleList({ artifacts }: { artifacts: Artifacts }) {
  const { brief, stories, uncovered } = artifacts;
  const rules = [...artifacts.rules, ...artifacts.withdrawn.rules];
  const text = useBriefStrings();
  const shared = useArtifactStrings();
  const address = useAddress();
  const view = address.oneOf('show', views);
  const matches = useSearchMatch();
  const found = rules.filter((rule) => matches(rule.key, rule.title, rule.description));
  const page = usePage(found.filter(isIn(view)), ({ key }) => key === address.get('item'));

  const offered = views.filter(
    (value) => value === view || !rareViews.includes(value) || rules.some(isIn(value)),
  );

  const inBrief = new Set(brief?.rules);
  const withoutStory = new Set(stories.length > 0 ? uncovered.rules : []);
  const gapOf = ({ key }: Rule) => {
    if (brief && !inBrief.has(key)) return { label: text.notInBrief, tone: 'tone-neutral' };
    return withoutStory.has(key) ? { label: text.noStory, tone: 'tone-danger' } : undefined;
  };

  return (
    <section className="stack gap-3">
      <h2>{shared.rules}</h2>
      <div className="list-tools">
        <Choices
          name="show"
          label={shared.show}
          current={view}
          options={offered.map((value) => ({
            value,
            label: text.views[value],
            count: found.filter(isIn(value)).length,
          }))}
        />
        <SearchField label={text.search} />
      </div>
      {view !== 'all' && <small>{text.hints[view]}</small>}
      {page.total === 0 ? (
        <NothingMatches />
      ) : (
        <div className="card card-flush">
          <ul className="list">
            {page.items.map((rule) => (
              <RuleRow key={rule.key} rule={rule} gap={rule.retired ? undefined : gapOf(rule)} />
            ))}
          </ul>
        </div>
      )}
      <Pager page={page} />
    </section>
  );
}

function RuleRow({ rule, gap }: { rule: Rule; gap?: { label: string; tone: string } }) {
  const { ruleKinds } = useCommonStrings();
  return (
    <li className="rule-row" {...useChosen<HTMLLIElement>(rule.key)}>
      <span className="item-key">{rule.key}</span>
      <div className="stack gap-2 grow">
        <div className="rule-heading">
          <h3 className="item-title">{rule.title}</h3>
          <div className="row wrap gap-1">
            {gap && <span className={`badge ${gap.tone}`}>{gap.label}</span>}
            {rule.kind !== 'rule' && (
              <span className={`badge ${rule.kind === 'question' ? 'tone-info' : ''}`}>
                {ruleKinds[rule.kind]}
              </span>
            )}
            {rule.kind !== 'question' && <RuleSourceBadge source={rule.source} />}
            <VersionLink item={rule} />
          </div>
        </div>
        <p className="written">{rule.description}</p>
        <RuleOrigin rule={rule} />
        {isAssumption(rule) && (
          <div className="item-actions">
            <SettleAssumption rule={rule} />
          </div>
        )}
        <div className="spread wrap gap-2">
          <Related label={useArtifactStrings().stories} keys={useCatalogue().storiesOfRule(rule.key)} />
          <div className="row gap-0 rule-actions">
            {!rule.retired && <TraceLink itemKey={rule.key} />}
            <EditActions item={rule} quiet />
          </div>
        </div>
      </div>
    </li>
  );
}
