import { useMemo } from 'react';
import type { EventOf, ProjectEvent } from '../api/types';
import { useItemPaths } from '../artifacts/shared/item-paths';
import { useFormat } from '../i18n/format';
import { useHasSite, useMe } from '../people/me';
import { sessionPath, useEvents, useProjectScope } from '../shell/project-scope';
import { taskPath } from '../sites/api';
import { useAgentName } from '../ui/agent';
import { useActorName } from './actor-name';
import { useAuditStrings } from './strings';

export interface Sentence {
  text: string;
  /** Someone's own words, shown under the sentence. */
  detail?: string;
  /** Where the thing spoken of can be seen. */
  href?: string;
}

type ArtifactEvent = Extract<ProjectEvent, { payload: { key: string; version: number } }>;

const isArtifact = (event: ProjectEvent): event is ArtifactEvent => 'version' in event.payload;

/** Puts an event in plain words, looking up the earlier events that it refers to. */
export function useSentences(): (event: ProjectEvent) => Sentence {
  const { say, things, origins } = useAuditStrings();
  const { time, money, list } = useFormat();
  const { project, pathTo } = useProjectScope();
  const { itemPath, versionsPath } = useItemPaths();
  const [agentName, actorName, me] = [useAgentName(), useActorName(), useMe()?.id];
  const events = useEvents();
  const byId = useMemo(() => new Map(events.map((event) => [event.id, event])), [events]);
  const validatedClicks = useMemo(
    () =>
      new Set(
        events.flatMap((event) =>
          event.type === 'necessity.validated' ? event.payload.readinessEventId : [],
        ),
      ),
    [events],
  );

  const clientOfClaim = useMemo(
    () =>
      new Map(
        events.flatMap(({ type, payload }) =>
          type === 'task.claimed' ? [[payload.claimId, payload.client] as const] : [],
        ),
      ),
    [events],
  );

  function ofArtifact(who: string, { type, payload }: ArtifactEvent): Sentence {
    const { key, version, retired } = payload;
    const thing = things[type](key);
    const detail = 'title' in payload ? payload.title : 'file' in payload ? payload.file : undefined;
    if (version === 1) return { text: say.wrote(who, thing), detail, href: itemPath(key) };
    return {
      text: retired ? say.withdrew(who, thing) : say.revised(who, thing, version),
      detail,
      href: versionsPath(key, version),
    };
  }

  function ofAcceptance(who: string, { actor, payload }: EventOf<'handoff.accepted'>): Sentence {
    const to = agentName(payload.toAgent);
    const click = payload.implicito && byId.get(payload.implicito.readinessEventId);
    if (!click) return { text: say.accepted(who, to) };
    return { text: say.acceptedImplicitly(to, actor.id === me ? undefined : who, time(click.createdAt)) };
  }

  function ofUpdate(
    who: string,
    { name, budgetMicros, parallelism }: EventOf<'project.updated'>['payload'],
  ): Sentence {
    const changes = [
      name !== undefined && say.renamed(name),
      budgetMicros !== undefined && say.setBudget(money(budgetMicros)),
      parallelism !== undefined && say.setParallelism(parallelism),
    ].filter((change) => change !== false);
    return {
      text: `${who} ${changes.length > 0 ? list(changes) : say.changedNothing}`,
      href: pathTo('team'),
    };
  }

  const hasSite = useHasSite();
  const toTask = (site: string, task: string) => (hasSite(site) ? taskPath(site, task) : undefined);

  function describe(event: ProjectEvent): Sentence {
    const who = actorName(event.actor);
    if (event.type === 'artifact.page_published') {
      const { path, siteId, taskId, summary } = event.payload;
      return { text: say.pagePublished(who, path, siteId), detail: summary, href: toTask(siteId, taskId) };
    }
    if (isArtifact(event)) return ofArtifact(who, event);
    const { type, payload } = event;
    switch (type) {
      case 'project.created':
        return { text: say.createdProject(who, money(payload.budgetMicros)), detail: payload.name };
      case 'project.updated':
        return ofUpdate(who, payload);
      case 'feature.created':
        return { text: say.createdFeature(who), detail: payload.name };
      case 'session.opened':
        return { text: say.openedSession(who) };
      case 'session.closed':
        return { text: say.closedSession(who) };
      case 'chat.message':
        return {
          text: (payload.formId ? say.answered : say.wroteTo)(who, agentName(payload.toAgent)),
          detail: [...(payload.documents ?? []).map(({ name }) => name), payload.text].join(' · '),
        };
      case 'agent.response':
        return {
          text: (payload.scripted ? say.repliedByScript : say.replied)(agentName(payload.agent)),
          detail: payload.text,
        };
      case 'questions.asked':
        return {
          text: say.asked(who, payload.questions.length),
          detail: payload.questions.map(({ label }) => label).join(' '),
        };
      case 'turn.started':
        return { text: say.retried(agentName(payload.agent)) };
      case 'turn.ended':
        return { text: say.stopped(who, agentName(payload.agent)) };
      case 'context.compacted':
        return { text: say.compacted(agentName(payload.agent)) };
      case 'agent.error':
        return {
          text: say.failed(payload.agent ? agentName(payload.agent) : who, origins[payload.origin]),
          detail: payload.message,
        };
      case 'readiness.confirmed':
        return { text: (validatedClicks.has(event.id) ? say.clickedReady : say.clickRefused)(who) };
      case 'necessity.validated':
        return { text: say.validated(who) };
      case 'handoff.offered': {
        const offered = byId.get(payload.artifactId ?? '');
        const thing = offered && isArtifact(offered) ? things[offered.type](offered.payload.key) : undefined;
        return { text: say.offered(who, thing, agentName(payload.toAgent)), detail: payload.summary };
      }
      case 'handoff.accepted':
        return ofAcceptance(who, event);
      case 'handoff.declined':
        return { text: say.declined(who, agentName(payload.toAgent)) };
      case 'handoff.superseded':
        return { text: say.offerLapsed(agentName(payload.toAgent)) };
      case 'agent.activated':
        return { text: say.joined(agentName(payload.agent)) };
      case 'page.queued':
        return { text: say.pageQueued(payload.siteId), href: toTask(payload.siteId, payload.handoffId) };
      case 'proposed_action.created':
        return { text: say.askedApproval(agentName(payload.agent)) };
      case 'proposed_action.approved':
        return { text: say.approved(who) };
      case 'proposed_action.denied':
        return { text: say.denied(who), detail: payload.reason };
      case 'proposed_action.superseded':
        return { text: say.planLapsed };
      case 'proposed_action.executed':
        return {
          text: say.committed(payload.commit.slice(0, 7)),
          detail: payload.directory,
          href: pathTo('plan'),
        };
      case 'proposed_action.failed':
        return { text: say.notCommitted, detail: payload.message };
      case 'repository.provisioned':
        return { text: say.provisioned };
      case 'codebase.chosen':
        return { text: say.choseCodebase(who, payload.codebase), href: pathTo('features') };
      case 'codebase.pinned':
        return { text: say.pinned(payload.codebase, payload.commit.slice(0, 7)), href: pathTo('features') };
      case 'codebase.delivered':
        return {
          text: say.onBranch(payload.branch, payload.pushed),
          detail: payload.notice,
          href: pathTo('plan'),
        };
      case 'change.applied':
        return {
          text: say.appliedChange(who),
          detail: payload.sources.map(({ key }) => key).join(', '),
          href: pathTo('trace'),
        };
      case 'change.assigned':
        return {
          text: (payload.isActive ? say.assignedUpdate : say.updateAwaitsHandoff)(agentName(payload.agent)),
        };
      case 'change.ended':
        return { text: say.changeEnded[payload.outcome], href: pathTo('trace') };
      case 'task.claimed':
        return {
          text: say.claimed(actorName(event.actor, payload.client), payload.task),
          href: itemPath(payload.task),
        };
      case 'task.released':
        return {
          text: say.released(actorName(event.actor, clientOfClaim.get(payload.claimId)), payload.task),
          detail: payload.note,
          href: itemPath(payload.task),
        };
      case 'task.done':
        return {
          text: say.finished(actorName(event.actor, payload.client), payload.task),
          detail: [payload.commit?.slice(0, 7), payload.pullRequest, payload.note]
            .filter(Boolean)
            .join(' · '),
          href: itemPath(payload.task),
        };
      case 'inquiry.opened':
        return {
          text: say.inquired(
            actorName(event.actor, payload.client),
            payload.agent && agentName(payload.agent),
            payload.task,
          ),
          detail: payload.text,
          href: pathTo('plan/questions', { item: event.id }),
        };
      case 'inquiry.answered':
        return {
          text: say.answeredInquiry(who),
          detail: payload.text,
          href: pathTo('plan/questions', { item: payload.inquiryId }),
        };
      case 'task.claim_renewed':
      case 'model.called':
      case 'transcript.appended':
      case 'draft.saved':
        return { text: type };
    }
  }

  return (event) => ({
    href: event.sessionId ? sessionPath(project.id, event.sessionId) : undefined,
    ...describe(event),
  });
}
