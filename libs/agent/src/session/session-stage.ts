import { CodebaseFailure } from '#codebase';
import {
  agentEvents,
  type AgentDelta,
  featureOf,
  type NewEvent,
  roleOf,
  type Seat,
  spentMicros,
  type Turn,
  workOf,
} from '#domain';
import { refusalOf } from '../loop/calls.js';
import { failures } from '../loop/failures.js';
import type { Stage } from '../loop/stage.js';
import { type FileReads, readFiles } from '../tools/read-files.js';
import { runTools } from '../tools/run-tools.js';
import type { TurnCodebase } from './codebase.js';
import type { AgentDefinition } from './definition.js';
import { type AgentState, conversationOf } from './memory.js';
import { openingOf } from './opening.js';
import { describeWork, updateReminder } from './update-notes.js';

export function seatOf({ project }: AgentState, agent: string, sessionId: string): Seat | undefined {
  const session = project.sessions[sessionId];
  const lane = session?.lanes[agent];
  return lane && { project, session, agent, lane };
}

export interface SessionPorts {
  commit: Stage<AgentState, NewEvent>['commit'];
  publish: (delta: AgentDelta) => void;
  newId: () => string;
}

/** One turn of a conversational agent in a session. */
export function sessionStage(
  definition: AgentDefinition,
  { project, session, agent }: Seat,
  turnId: string,
  ports: SessionPorts,
  codebase?: TurnCodebase,
): Stage<AgentState, NewEvent> {
  const { sessionId } = session;
  const running = (state: AgentState) => {
    const seat = seatOf(state, agent, sessionId);
    return seat?.lane.turn?.id === turnId ? { seat, turn: seat.lane.turn } : undefined;
  };
  const within = (state: AgentState) => {
    const now = running(state);
    if (!now) throw new Error(`Turn ${turnId} has ended`);
    return { definition, codebase, ...now, ...conversationOf(state, sessionId) };
  };

  return {
    agent,
    cap: roleOf(agent)?.cap ?? 0,
    reminder: `${definition.reminder ?? 'This turn owes its artifact.'} A draft counts only once a call without \`more\` completes it.`,
    scripted: project.script !== undefined,
    turnIn(state) {
      const now = running(state);
      if (!now) return undefined;
      // A draft is a promise of the artifact, whatever the turn owed before.
      const hasDraft = Object.keys(conversationOf(state, sessionId).drafts).length > 0;
      return hasDraft
        ? { ...now.turn, owesArtifact: true, delivered: false }
        : withWorkLeft(now.seat, now.turn);
    },
    transcriptIn: (state) => conversationOf(state, sessionId).transcript,
    overBudget: (state) =>
      failures.budget('The project', spentMicros(state.project), state.project.budgetMicros),
    opening: (state, transcript, room) => openingOf({ ...within(state), transcript, room }),
    runCalls(calls, _, seen) {
      // The tools are pure, so they run on the state that the commit will be checked against.
      const settle = (reads?: FileReads) => (latest: AgentState) =>
        runTools(calls, { ...within(latest), seen, reads, said: latest.said, newId: ports.newId });
      if (!codebase) return settle();
      return readFiles(calls, codebase.files).then(settle, (error: unknown) => {
        if (!(error instanceof CodebaseFailure)) throw error;
        const results = calls.map((call) =>
          refusalOf(call, 'The codebase could not be read. Send it again.'),
        );
        return () => ({ results, events: [], seen: {}, endsTurn: false, failure: error.failure });
      });
    },
    event: agentEvents({ session, agent }, ports.newId) as Stage<AgentState, NewEvent>['event'],
    commit: ports.commit,
    onText: (delta) => ports.publish({ projectId: project.id, sessionId, agent, turnId, ...delta }),
  };
}

/** An update owes all its items. After its one reminder it fails only if it wrote none of them. */
function withWorkLeft({ project, session, agent }: Seat, turn: Turn): Turn {
  if (!turn.update || turn.readinessEventId) return turn;
  const feature = featureOf(project, session);
  const left = workOf(project, feature, agent);
  if (left.length === 0) return { ...turn, delivered: true };
  return {
    ...turn,
    delivered: turn.delivered && turn.reminded,
    reminder: updateReminder(describeWork(project, feature, agent, left)),
  };
}
