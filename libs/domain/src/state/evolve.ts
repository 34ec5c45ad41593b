import { Immer } from 'immer';
import { itemTypeOf } from '../events/artifacts.js';
import type { NewEvent, ProjectEvent } from '../events/catalogue.js';
import { applyArtifact, type ArtifactEvent } from './apply-artifact.js';
import { applyToChange, noteUpdated } from './apply-change.js';
import { applyToConversation, emptyLane } from './apply-conversation.js';
import { applyToDecisions } from './apply-decisions.js';
import { applyToProgress } from './apply-progress.js';
import { applyToRepository } from './apply-repository.js';
import { entryAgent } from '../flow.js';
import type { Project } from './project.js';

// Freezing would walk every new artifact on the turn's path.
const immer = new Immer({ autoFreeze: false });

export const isArtifact = (event: ProjectEvent): event is ArtifactEvent => event.type in itemTypeOf;

/** The project after these events. The given state is left as it was. */
export const evolve = (project: Project, events: readonly ProjectEvent[]): Project =>
  immer.produce(project, (draft) => {
    for (const event of events) {
      draft.seq = event.seq;
      draft.updatedAt = event.createdAt;
      applyToProject(draft, event);
      applyToRepository(draft, event);
      applyToChange(draft, event);
      applyToProgress(draft, event);
      if (isArtifact(event)) {
        applyArtifact(draft, event);
        noteUpdated(draft, event);
      }

      const session = event.sessionId === null ? undefined : draft.sessions[event.sessionId];
      if (!session) continue;
      applyToConversation(draft, session, event);
      applyToDecisions(draft, session, event);
    }
  });

/** The project as it would be if these events landed, for a decision that builds on its own earlier steps. */
export const supposing = (project: Project, events: readonly NewEvent[]): Project =>
  evolve(
    project,
    events.map((event, index) => ({
      ...event,
      seq: project.seq + index + 1,
      projectId: project.id,
      createdAt: project.updatedAt,
    })),
  );

function applyToProject(project: Project, event: ProjectEvent): void {
  const { featureId, sessionId, createdAt } = event;
  switch (event.type) {
    case 'project.created':
      Object.assign(project, event.payload, { id: event.projectId, createdAt });
      break;
    case 'project.updated':
      project.name = event.payload.name ?? project.name;
      project.budgetMicros = event.payload.budgetMicros ?? project.budgetMicros;
      project.parallelism = event.payload.parallelism ?? project.parallelism;
      break;
    case 'feature.created':
      if (featureId) project.features[featureId] = { id: featureId, ...event.payload };
      break;
    case 'session.opened':
      if (!featureId || !sessionId) break;
      project.sessions[sessionId] = {
        sessionId,
        featureId,
        createdAt,
        closed: false,
        lanes: { [entryAgent]: emptyLane() },
        forms: {},
        clicks: [],
        briefs: [],
      };
      break;
    case 'model.called':
      addSpend(project, event);
      break;
    default:
  }
}

function addSpend(project: Project, { payload, featureId }: ProjectEvent<'model.called'>): void {
  const before = project.spendByAgent[payload.agent];
  project.spendByAgent[payload.agent] = {
    calls: (before?.calls ?? 0) + 1,
    costMicros: (before?.costMicros ?? 0) + payload.costMicros,
    estimated: before?.estimated === true || payload.estimated,
    inputTokens: (before?.inputTokens ?? 0) + payload.usage.inputTokens,
    outputTokens: (before?.outputTokens ?? 0) + payload.usage.outputTokens,
    cacheReadTokens: (before?.cacheReadTokens ?? 0) + payload.usage.cacheReadTokens,
    cacheWriteTokens: (before?.cacheWriteTokens ?? 0) + payload.usage.cacheWriteTokens,
  };
  if (featureId) {
    project.microsByFeature[featureId] = (project.microsByFeature[featureId] ?? 0) + payload.costMicros;
  }
}
