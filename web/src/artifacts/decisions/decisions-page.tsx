import type { Schemas } from '../../api/types';
import { TraceLink, WhyMarked } from '../../change/marks';
import { useAddress } from '../shared/address';
import { ArtifactPage } from '../shared/artifact-page';
import { useChosen } from '../shared/chosen';
import { Related, VersionLink } from '../shared/links';
import { Pager, usePage } from '../shared/paging';
import { Labelled } from '../shared/pieces';
import { useArtifactStrings } from '../shared/strings';
import { useDecisionStrings } from './strings';

export function DecisionsPage() {
  return (
    <ArtifactPage page="decisions" agent="arquiteto">
      {({ decisions }) => (decisions.length > 0 ? <Decisions decisions={decisions} /> : null)}
    </ArtifactPage>
  );
}

function Decisions({ decisions }: { decisions: Schemas['Decision'][] }) {
  const { get } = useAddress();
  const page = usePage(decisions, ({ key }) => key === get('item'));
  return (
    <section className="stack">
      {page.items.map((decision) => (
        <Decision key={decision.key} decision={decision} />
      ))}
      <Pager page={page} />
    </section>
  );
}

function Decision({ decision }: { decision: Schemas['Decision'] }) {
  const text = useDecisionStrings();
  return (
    <article className="card stack" {...useChosen(decision.key)}>
      <header className="stack gap-0">
        <div className="spread">
          <span className="item-key">{decision.key}</span>
          <div className="row gap-0">
            <TraceLink itemKey={decision.key} />
            <VersionLink item={decision} />
          </div>
        </div>
        <h2>{decision.title}</h2>
      </header>
      <WhyMarked itemKey={decision.key} />
      <Labelled label={text.context}>{decision.context}</Labelled>
      <Labelled label={text.decision}>{decision.decision}</Labelled>
      <Labelled label={text.consequences}>{decision.consequences}</Labelled>
      <Labelled label={text.alternatives}>{decision.alternatives}</Labelled>
      <Related label={useArtifactStrings().rules} keys={decision.rules} />
    </article>
  );
}
