import type { ReactNode } from 'react';
import type { Artifacts, Schemas } from '../../api/types';
import { useAddress } from '../shared/address';
import { ArtifactPage } from '../shared/artifact-page';
import { useCatalogue } from '../shared/catalogue';
import { useChosen } from '../shared/chosen';
import { Choices, NothingMatches, SearchField, useSearchMatch } from '../shared/filters';
import { Related, VersionButton, VersionLink } from '../shared/links';
import { Pager, usePage } from '../shared/paging';
import { Warning } from '../shared/pieces';
import { useArtifactStrings } from '../shared/strings';
import { StoryRow } from './story-row';
import { useBacklogStrings } from './strings';
import './backlog.css';

type Story = Schemas['Story'];

const views = ['all', 'now', 'later', 'withdrawn'] as const;

const viewOf = ({ retired, later }: Story) => (retired ? 'withdrawn' : later ? 'later' : 'now');
const isIn = (view: (typeof views)[number]) => (story: Story) =>
  view === 'all' ? !story.retired : view === viewOf(story);

export function BacklogPage() {
  return (
    <ArtifactPage
      page="backlog"
      agent="po"
      actions={({ backlog }) => backlog && <VersionButton item={backlog} />}
    >
      {(artifacts) =>
        artifacts.stories.length + artifacts.withdrawn.stories.length > 0 ? (
          <>
            {artifacts.backlog && <p className="written muted">{artifacts.backlog.summary}</p>}
            <Uncovered artifacts={artifacts} />
            <StoriesByEpic artifacts={artifacts} />
          </>
        ) : null
      }
    </ArtifactPage>
  );
}

function Uncovered({ artifacts: { uncovered, map, plan } }: { artifacts: Artifacts }) {
  const { gaps: labels, uncovered: title } = useBacklogStrings();
  const { screenKeys } = useCatalogue();
  // A stage that has not begun leaves nothing out.
  const gaps = [
    { label: labels.rules, keys: uncovered.rules },
    { label: labels.screens, keys: screenKeys(uncovered.screens) },
    { label: labels.withoutModule, keys: map ? uncovered.storiesWithoutModule : [] },
    { label: labels.withoutTask, keys: plan ? uncovered.storiesWithoutTask : [] },
  ];
  if (gaps.every(({ keys }) => keys.length === 0)) return null;
  return (
    <Warning>
      <strong>{title}</strong>
      {gaps.map((gap) => (
        <Related key={gap.label} {...gap} />
      ))}
    </Warning>
  );
}

function StoriesByEpic({ artifacts: { epics, stories, withdrawn } }: { artifacts: Artifacts }) {
  const text = useBacklogStrings();
  const shared = useArtifactStrings();
  const address = useAddress();
  const view = address.oneOf('show', views);
  const showsCriteria = address.get('criteria') === 'all';
  const matches = useSearchMatch();

  const found = [...stories, ...withdrawn.stories].filter((story) =>
    matches(story.key, story.title, story.description),
  );
  const ofEpic = Map.groupBy(found.filter(isIn(view)), (story) => story.epic);
  // A withdrawn story may have taken its epic with it, so those are listed by themselves.
  const isFlat = view === 'withdrawn';
  const page = usePage(
    isFlat ? found.filter(isIn(view)) : epics.flatMap(({ key }) => ofEpic.get(key) ?? []),
    ({ key, epic }) => [key, epic].includes(address.get('item') ?? ''),
  );
  const onPage = Map.groupBy(page.items, (story) => story.epic);
  const offered = views.filter((value) => value !== 'withdrawn' || isFlat || withdrawn.stories.length > 0);
  const row = (story: Story) => (
    <StoryRow key={story.key} story={story} showsCriteria={showsCriteria} pageNumber={page.number} />
  );

  return (
    <section className="stack">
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
        <label className="check small grow">
          <input
            type="checkbox"
            className="switch"
            checked={showsCriteria}
            onChange={() => address.go({ criteria: showsCriteria ? undefined : 'all' }, { replace: true })}
          />
          {text.criteria}
        </label>
        <SearchField label={text.search} />
      </div>
      {page.total === 0 && <NothingMatches />}
      {isFlat && page.total > 0 && <ul className="card card-flush story-list">{page.items.map(row)}</ul>}
      {epics
        .filter(({ key }) => !isFlat && onPage.has(key))
        .map((epic) => (
          <Epic key={epic.key} epic={epic} count={ofEpic.get(epic.key)?.length ?? 0}>
            {onPage.get(epic.key)?.map(row)}
          </Epic>
        ))}
      <Pager page={page} />
    </section>
  );
}

function Epic({ epic, count, children }: { epic: Schemas['Epic']; count: number; children: ReactNode }) {
  return (
    <section className="card card-flush" {...useChosen(epic.key)}>
      <header className="card-header epic-header">
        <span className="item-key">{epic.key}</span>
        <h2 className="item-title grow">{epic.title}</h2>
        <small className="wide-only">{useBacklogStrings().storyCount(count)}</small>
        <VersionLink item={epic} />
      </header>
      <ul className="story-list">{children}</ul>
    </section>
  );
}
