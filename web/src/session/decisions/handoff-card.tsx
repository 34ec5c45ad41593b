import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useEvents } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { ArtifactPreview } from './artifact-preview';
import { DecisionCard, RefuseButton } from './decision-card';
import { findOffered, lastAccepted } from './offered-artifact';
import { suggestedOffer } from './open-offers';
import { PageOrder } from './page-order';
import { useDecisionStrings } from './strings';

export function HandoffCard({ offer }: { offer: Schemas['Handoff'] }) {
  const text = useDecisionStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const events = useEvents();
  const decide = useCommand((headers, decision: 'accept' | 'decline') =>
    api.POST(`/api/projects/{project}/sessions/{session}/handoffs/{id}/${decision}`, {
      headers,
      params: { path: { ...path, id: offer.id } },
    }),
  );

  const { toAgent, fromAgent, summary } = offer;
  const artifact = offer.page ? undefined : findOffered(events, offer.artifactId);
  const isSuggested = suggestedOffer(session)?.id === offer.id;
  const isSummaryInArtifact = artifact && Object.values(artifact.payload).includes(summary);
  const isPageBack = fromAgent === 'web-designer';
  const ofTurn = session.activeAgents.includes(toAgent) ? text.resumes : text.joins;
  const outcome = isPageBack ? text.order.reviews : offer.page ? () => text.order.queues : ofTurn;

  return (
    <DecisionCard
      agent={toAgent}
      title={text.handoffTo(nameOf(toAgent))}
      subtitle={fromAgent && !offer.manual ? text.from(nameOf(fromAgent)) : text.byHand}
      isSuggested={isSuggested}
      isRaisedBy={({ type, payload }) => type === 'handoff.offered' && payload.handoffId === offer.id}
    >
      {summary && !isSummaryInArtifact && <p className="small as-typed">{summary}</p>}
      {artifact && <ArtifactPreview artifact={artifact} accepted={lastAccepted(events, artifact, toAgent)} />}
      {offer.page && <PageOrder order={offer.page} isPublished={isPageBack} />}
      <Refusal error={decide.error} />
      <footer>
        <small>{outcome(nameOf(toAgent))}</small>
        <RefuseButton disabled={decide.isPending} onClick={() => decide.mutate('decline')}>
          {text.decline}
        </RefuseButton>
        <button
          className={`btn btn-small ${isSuggested ? 'btn-primary' : ''}`}
          disabled={decide.isPending}
          onClick={() => decide.mutate('accept')}
        >
          {text.accept}
        </button>
      </footer>
    </DecisionCard>
  );
}
