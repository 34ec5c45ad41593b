import { Link } from 'wouter';
import { useAddress } from '../../artifacts/shared/address';
import { PageHeader } from '../../artifacts/shared/artifact-page';
import { Choices, NothingMatches, SearchField, useSearchMatch } from '../../artifacts/shared/filters';
import { useArtifactStrings } from '../../artifacts/shared/strings';
import { useProjectScope } from '../../shell/project-scope';
import { Empty, Loaded } from '../../ui/states';
import { PastChanges } from '../apply/past-changes';
import { EditDialogs } from '../edit/edit-dialogs';
import { ExportButton } from '../exports/export-button';
import { type Graph, marks, type TraceItem } from '../graph';
import { useTrace } from '../queries';
import { useChangeStrings } from '../strings';
import { Board } from './board';
import { Selection } from './selection';
import { lightsOf } from './stages';
import { useTraceStrings } from './strings';
import './trace.css';

const views = ['all', ...marks] as const;

export function TracePage() {
  return (
    <div className="page artifact-page trace-page">
      <PageHeader title={useChangeStrings().trace}>
        <PastChanges />
        <ExportButton />
      </PageHeader>
      <Loaded query={useTrace()}>
        {(graph) => (graph.items.size > 0 ? <Trace graph={graph} /> : <NothingYet />)}
      </Loaded>
      <EditDialogs />
    </div>
  );
}

function NothingYet() {
  const text = useTraceStrings();
  const action = (
    <Link className="btn" href={useProjectScope().pathTo('')}>
      {useArtifactStrings().toConversation}
    </Link>
  );
  return (
    <Empty icon="link" title={text.empty} action={action}>
      {text.emptyHint}
    </Empty>
  );
}

function Trace({ graph }: { graph: Graph }) {
  const text = useTraceStrings();
  const shared = useArtifactStrings();
  const markNames = useChangeStrings().marks;
  const { get, oneOf, go } = useAddress();
  const view = oneOf('show', views);
  const wanted = get('item');
  const selected = graph.items.get(wanted ?? '');
  const lights = lightsOf(graph, selected?.key);

  const matches = useSearchMatch();
  const all = [...graph.items.values()];
  const found = all.filter(({ key, type, title }) =>
    type === 'message' || type === 'document' ? matches(title) : matches(key, title),
  );
  const isIn = (value: typeof view) => (item: TraceItem) => value === 'all' || graph.has(value, item.key);
  const kept = new Set(found.filter(isIn(view)));
  // A filter never cuts the selected item's line.
  const shown = all.filter((item) => kept.has(item) || lights.has(item.key));

  return (
    <div className="stack" onKeyDown={({ key }) => key === 'Escape' && selected && go({ item: undefined })}>
      <div className="list-tools">
        <Choices
          name="show"
          label={shared.show}
          current={view}
          options={views.map((value) => ({
            value,
            label: value === 'all' ? shared.all : markNames[value],
            count: found.filter(isIn(value)).length,
          }))}
        />
        <SearchField label={text.search} />
      </div>
      {selected ? (
        <Selection key={selected.key} item={selected} graph={graph} lights={lights} />
      ) : (
        shown.length > 0 && <small>{wanted === undefined ? text.hints[view] : shared.absent(wanted)}</small>
      )}
      {shown.length > 0 ? (
        <Board
          graph={graph}
          items={shown}
          lights={lights}
          isWhole={!selected && shown.length === all.length}
        />
      ) : view === 'all' || get('q') ? (
        <NothingMatches />
      ) : (
        <Empty icon="check" tone="success" title={text.noneMarked[view]} />
      )}
    </div>
  );
}
