import type { Schemas } from '../../api/types';
import { TraceLink, WhyMarked } from '../../change/marks';
import { ArtifactPage } from '../shared/artifact-page';
import { VersionButton } from '../shared/links';
import { Labelled } from '../shared/pieces';
import { RuleList } from './rule-list';
import { useBriefStrings } from './strings';

export function BriefPage() {
  const text = useBriefStrings();
  return (
    <ArtifactPage
      page="brief"
      agent="criativo"
      actions={({ brief }) => brief && <VersionButton item={brief} />}
    >
      {(artifacts) =>
        artifacts.brief || artifacts.rules.length + artifacts.withdrawn.rules.length > 0 ? (
          <>
            {artifacts.brief ? <Brief brief={artifacts.brief} /> : <p className="muted">{text.notWritten}</p>}
            <RuleList artifacts={artifacts} />
          </>
        ) : null
      }
    </ArtifactPage>
  );
}

function Brief({ brief }: { brief: Schemas['Brief'] }) {
  const text = useBriefStrings();
  return (
    <article className="card stack gap-5">
      <div className="stack gap-2">
        <div className="spread align-start">
          <h2>{brief.title}</h2>
          <TraceLink itemKey={brief.key} />
        </div>
        <WhyMarked itemKey={brief.key} />
        <p className="written">{brief.summary}</p>
      </div>
      <Labelled label={text.audience}>{brief.audience}</Labelled>
      {brief.successMeasures.length + brief.outOfScope.length > 0 && (
        <div className="grid-2 gap-5">
          <Labelled label={text.successMeasures}>{brief.successMeasures}</Labelled>
          <Labelled label={text.outOfScope}>{brief.outOfScope}</Labelled>
        </div>
      )}
    </article>
  );
}
