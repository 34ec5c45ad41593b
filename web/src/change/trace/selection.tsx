import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { useArtifacts } from '../../api/queries';
import type { Artifacts } from '../../api/types';
import { useAddress } from '../../artifacts/shared/address';
import { hasOwnVersions, useItemPaths } from '../../artifacts/shared/item-paths';
import { VersionLink } from '../../artifacts/shared/links';
import { sessionPath, useEvents, useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { EditActions, isAssumption, SettleAssumption, StillHolds } from '../edit/actions';
import { editableOf } from '../edit/requests';
import type { Graph, TraceItem } from '../graph';
import { Reason, WhyMarked } from '../marks';
import { isNumbered } from '../names';
import { useChangeStrings } from '../strings';
import type { Light } from './stages';
import { useTraceStrings } from './strings';

interface Props {
  item: TraceItem;
  graph: Graph;
  lights: Map<string, Light>;
}

export function Selection({ item, graph, lights }: Props) {
  const text = useTraceStrings();
  const change = useChangeStrings();
  const { hrefWith } = useAddress();
  const { key, type, title, version } = item;
  const page = usePageOf(item);
  const { project, feature } = useProjectScope();
  const artifacts = useArtifacts(project.id, feature.id).data;
  const wording = artifacts && wordingOf(artifacts, key);
  const gaps = graph.gapsOf(item);
  const lit = [...lights.values()];

  // The item has moved to the top of its column, just below this.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  return (
    <section ref={card} className="card stack gap-3 trace-selection" aria-label={text.selection}>
      <header className="row align-start">
        <div className="grow" aria-live="polite">
          <div className="row gap-1">
            <small>
              {change.types[type]} {isNumbered(key) && key}
            </small>
            {version !== undefined && hasOwnVersions(key) && (
              <VersionLink item={{ key, version }} name={title} />
            )}
            {item.retired && <span className="badge">{change.withdrawn}</span>}
          </div>
          <h2 dir="auto">{type === 'message' ? `“${title}”` : title}</h2>
        </div>
        <Link
          className="btn btn-ghost btn-small"
          href={hrefWith({ item: undefined })}
          aria-label={text.clear}
        >
          <Icon name="close" />
        </Link>
      </header>
      {wording && (
        <p className="written trace-wording" dir="auto">
          {wording}
        </p>
      )}
      <WhyMarked itemKey={key} />
      {gaps.length > 0 && <Reason mark="uncovered">{gaps.map((gap) => change.lacks[gap]).join(' ')}</Reason>}
      <footer className="spread wrap">
        <div className="item-actions">
          {page && !item.retired && (
            <Link className="btn btn-small" href={page}>
              {text.open}
              <Icon name="arrow-right" />
            </Link>
          )}
          {artifacts && <Actions artifacts={artifacts} itemKey={key} />}
        </div>
        <div className="row wrap trace-legend">
          {(['why', 'rests'] as const).map((light) => (
            <small key={light} data-light={light}>
              {text.lights[light]}: {text.itemCount(lit.filter((each) => each === light).length)}
            </small>
          ))}
        </div>
      </footer>
    </section>
  );
}

/** Words and documents are in the session that they were sent to. Their keys hold the message's id. */
function usePageOf({ key, type }: TraceItem): string | undefined {
  const { project } = useProjectScope();
  const { itemPath } = useItemPaths();
  const events = useEvents();
  if (type !== 'message' && type !== 'document') return itemPath(key);
  const messageId = key.split(':')[1];
  const sessionId = events.find(({ id }) => id === messageId)?.sessionId;
  return sessionId ? sessionPath(project.id, sessionId) : undefined;
}

function wordingOf({ rules, stories, decisions, brief, map, plan }: Artifacts, itemKey: string) {
  const isIt = ({ key }: { key: string }) => key === itemKey;
  return (
    [...rules, ...stories, ...(plan?.tasks ?? [])].find(isIt)?.description ??
    decisions.find(isIt)?.decision ??
    map?.modules.find(isIt)?.responsibility ??
    (brief && isIt(brief) ? brief.summary : undefined)
  );
}

function Actions({ artifacts, itemKey }: { artifacts: Artifacts; itemKey: string }) {
  const item = editableOf(artifacts, itemKey);
  if (!item) return null;
  return (
    <>
      <EditActions item={item} />
      {'criteria' in item ? (
        <StillHolds story={item} />
      ) : (
        isAssumption(item) && <SettleAssumption rule={item} />
      )}
    </>
  );
}
