import { pendingOfferTo } from '../change/steps.js';
import { type Context, type Decision, eventsAt, refuse, wholeProject } from '../decision.js';
import type { NewEvent, ScriptStep } from '../events/catalogue.js';
import { openChange } from '../state/apply-change.js';
import { type Feature, find, type Project, type Session } from '../state/project.js';
import { supersedeActions } from './actions.js';
import { supersedeOffers } from './handoffs.js';

const defaults = { language: 'en', budgetUsd: 10, parallelism: 2 };
export const toMicros = (usd: number) => Math.round(usd * 1_000_000);

export const projectNotFound = refuse('project_not_found', 'There is no such project. Check its id.');
export const featureNotFound = refuse('feature_not_found', 'This project has no such feature. Check its id.');
export const sessionNotFound = refuse('session_not_found', 'This project has no such session. Check its id.');
export const unchangeableExample = refuse(
  'scripted_example',
  'The worked example replays a script, so the team could not follow a change to it. Create a project for your own idea.',
);
const onlyInOwnProject = refuse(
  'scripted_example',
  'The worked example has one scripted conversation. Create a project for your own idea.',
);

interface NewProject {
  name: string;
  language?: string;
  budgetUsd?: number;
  script?: ScriptStep[];
}

export function createProject(
  project: Project,
  projectId: string,
  input: NewProject,
  context: Context,
): Decision {
  if (project.seq > 0) return { id: projectId, events: [] };
  const created = eventsAt(context, wholeProject)('project.created', {
    name: input.name,
    language: input.language ?? defaults.language,
    budgetMicros: toMicros(input.budgetUsd ?? defaults.budgetUsd),
    parallelism: defaults.parallelism,
    script: input.script,
  });
  const featureId = context.newId();
  const events: NewEvent[] = [created, featureCreated(featureId, input.name, 1, context)];
  if (input.script) events.push(sessionOpened(context.newId(), featureId, context));
  return { id: projectId, events };
}

export function updateProject(
  { name, budgetUsd, parallelism }: { name?: string; budgetUsd?: number; parallelism?: number },
  context: Context,
): Decision {
  const budgetMicros = budgetUsd === undefined ? undefined : toMicros(budgetUsd);
  return {
    events: [eventsAt(context, wholeProject)('project.updated', { name, budgetMicros, parallelism })],
  };
}

export function createFeature(project: Project, name: string, context: Context): Decision {
  if (project.script) return onlyInOwnProject;
  const id = context.newId();
  return { id, events: [featureCreated(id, name, Object.keys(project.features).length + 1, context)] };
}

export function openSession(project: Project, featureId: string | undefined, context: Context): Decision {
  if (project.script) return onlyInOwnProject;
  const feature = chosenFeature(project, featureId);
  if (!feature) return featureNotFound;
  const id = context.newId();
  return { id, events: [sessionOpened(id, feature.id, context)] };
}

export function closeSession(project: Project, session: Session, context: Context): Decision {
  const event = eventsAt(context, session);
  const isHere = ({ sessionId }: { sessionId: string }) => sessionId === session.sessionId;
  const cancelled = Object.entries(session.lanes).flatMap(([agent, { turn }]) =>
    turn ? event('turn.ended', { agent, turnId: turn.id, outcome: 'cancelled' }) : [],
  );
  // Its offers go with it, so a change that waits here has nowhere to go on.
  const change = openChange(project, session.featureId);
  const step = change?.steps.at(-1);
  const waitsIn =
    step && (step.sessionId ?? pendingOfferTo(project, session.featureId, step.agent)?.sessionId);
  return {
    events: [
      ...cancelled,
      ...(change && waitsIn === session.sessionId
        ? [event('change.ended', { changeId: change.id, outcome: 'stopped' })]
        : []),
      ...supersedeOffers(project, isHere, context),
      ...supersedeActions(project, isHere, context),
      event('session.closed', {}),
    ],
  };
}

/** The guard before every command that is addressed to a session. */
export function inOpenSession(project: Project, sessionId: string, decide: (session: Session) => Decision) {
  if (project.seq === 0) return projectNotFound;
  const session = find(project.sessions, sessionId);
  if (!session) return sessionNotFound;
  if (session.closed) return refuse('session_closed', 'This session is closed. Open a new one to go on.');
  return decide(session);
}

/** The feature named, or by default the first. */
export const chosenFeature = ({ features }: Project, featureId: string | undefined): Feature | undefined =>
  featureId === undefined ? Object.values(features)[0] : find(features, featureId);

const featureCreated = (featureId: string, name: string, number: number, context: Context) =>
  eventsAt(context, { featureId, sessionId: null })('feature.created', { name, number });

const sessionOpened = (sessionId: string, featureId: string, context: Context) =>
  eventsAt(context, { featureId, sessionId })('session.opened', {});
