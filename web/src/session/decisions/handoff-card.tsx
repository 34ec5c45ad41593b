import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useItemNames } from '../../change/names';
import { useChanges } from '../../change/queries';
import { useHasSite, useMayWrite } from '../../people/me';
import { useEvents } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { ArtifactPreview } from './artifact-preview';
import { DecisionCard, RefuseButton } from './decision-card';
import { findOffered } from './offered-artifact';
import { suggestedOffer } from './open-offers';
import { PageOrder } from './page-order';
import { SinceAccepted } from './since-accepted';
import { useDecisionStrings } from './strings';

export function HandoffCard({ offer }: { offer: Schemas['Handoff'] }) {
  const text = useDecisionStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const events = useEvents();
  const names = useItemNames();
  const mayWrite = useMayWrite();
  const hasSite = useHasSite();
  const toUpdate = useKeysToUpdate(offer);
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
  const toSite = isPageBack ? undefined : offer.page?.siteId;
  const lacksSite = toSite !== undefined && !hasSite(toSite);
  const unsigned = toSite ? text.order.toPublish : text.byHand;
  const origin = fromAgent && !offer.manual ? text.from(nameOf(fromAgent)) : unsigned;
  const ofQueue = lacksSite ? text.order.needsSite : text.order.queues;
  const outcome = toSite ? ofQueue : (isPageBack ? text.order.reviews : ofTurn)(nameOf(toAgent));

  return (
    <DecisionCard
      agent={toAgent}
      title={text.handoffTo(nameOf(toAgent))}
      subtitle={toUpdate ? text.forChange : origin}
      isSuggested={isSuggested}
      isRaisedBy={({ type, payload }) => type === 'handoff.offered' && payload.handoffId === offer.id}
    >
      {toUpdate && toUpdate.length > 0 && (
        <p className="small">{text.toUpdate(nameOf(toAgent), names(toUpdate))}</p>
      )}
      {summary && !isSummaryInArtifact && <p className="small as-typed">{summary}</p>}
      {artifact && (
        <ArtifactPreview artifact={artifact}>
          <SinceAccepted of="handoffs" id={offer.id} version={artifact.payload.version} />
        </ArtifactPreview>
      )}
      {offer.page && <PageOrder order={offer.page} isPublished={isPageBack} />}
      <Refusal error={decide.error} />
      {mayWrite && (
        <footer>
          <small>{outcome}</small>
          <RefuseButton disabled={decide.isPending} onClick={() => decide.mutate('decline')}>
            {text.decline}
          </RefuseButton>
          <button
            className={`btn btn-small ${isSuggested ? 'btn-primary' : ''}`}
            disabled={decide.isPending || lacksSite}
            onClick={() => decide.mutate('accept')}
          >
            {text.accept}
          </button>
        </footer>
      )}
    </DecisionCard>
  );
}

/** For the offer that a change waits on: what its agent is wanted for. */
function useKeysToUpdate({ id, toAgent }: Schemas['Handoff']): string[] | undefined {
  const { changes, pending } = useChanges().data ?? {};
  if (changes?.at(-1)?.steps.at(-1)?.handoffId !== id) return undefined;
  return pending?.updates.find(({ agent }) => agent === toAgent)?.keys ?? [];
}
