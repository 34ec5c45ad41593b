import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { CodebaseFailure, Snapshots } from '#codebase';
import { advanceChange, changesToAdvance, type ProjectEvent, type Seat, startTurn, teamOf } from '#domain';
import { Duty, type Job, Projects, Runtime } from '#service';
import { type Setup, setupOf } from '../loop/request.js';
import { failTurn } from '../loop/stage.js';
import { fileTools } from '../tools/file-tools.js';
import { Turns } from '../turns.js';
import { openCodebase, type TurnCodebase } from './codebase.js';
import type { AgentDefinition } from './definition.js';
import { agentOf, type AgentState } from './memory.js';
import { seatOf, type SessionPorts, sessionStage } from './session-stage.js';

export const DEFINITION = Symbol('AgentDefinition');

/** What an agent's service owes: each turn that has not ended, a turn for whatever waits in a queue, and passing on a change. */
@Injectable()
export class AgentDuty extends Duty<AgentState> {
  private readonly setup: Setup;
  private readonly snapshots: Snapshots;

  constructor(
    @Inject(DEFINITION) private readonly definition: AgentDefinition,
    private readonly runtime: Runtime,
    private readonly projects: Projects<AgentState>,
    private readonly turns: Turns,
  ) {
    super();
    this.snapshots = new Snapshots(runtime.settings.codebases);
    this.setup = setupOf(definition, runtime.settings.modelOf(definition.id));
  }

  concerns(event: ProjectEvent): boolean {
    // A denial does not name the agent whose plan it was.
    return agentOf(event) === this.definition.id || event.type === 'proposed_action.denied';
  }

  owed(state: AgentState): Job[] {
    const { project } = state;
    const changes = changesToAdvance(project, this.definition.id).map(({ featureId, occasion }) => ({
      id: `change-${occasion}`,
      run: (signal: AbortSignal) => this.passOn(project.id, featureId, signal),
    }));
    return [...this.turnsOwed(state), ...changes];
  }

  private turnsOwed(state: AgentState): Job[] {
    return Object.keys(state.project.sessions).flatMap((sessionId): Job[] => {
      const seat = seatOf(state, this.definition.id, sessionId);
      if (!seat) return [];
      const { turn, queue } = seat.lane;
      if (turn) return [{ id: turn.id, run: (signal) => this.work(state, seat, turn.id, signal) }];
      return queue[0] ? [{ id: `start-${queue[0].id}`, run: (signal) => this.start(seat, signal) }] : [];
    });
  }

  private async passOn(projectId: string, featureId: string, signal: AbortSignal): Promise<void> {
    const team = teamOf(this.runtime.settings);
    await this.projects.commit(
      projectId,
      ({ project }) => advanceChange(project, featureId, team, randomUUID),
      signal,
    );
  }

  private async start({ project, session, agent }: Seat, signal: AbortSignal): Promise<void> {
    await this.projects.commit(
      project.id,
      (state) => {
        const seat = seatOf(state, agent, session.sessionId);
        return seat && !seat.lane.turn && seat.lane.queue.length > 0
          ? startTurn(seat, seat.lane.queue, randomUUID, { room: this.setup.room })
          : [];
      },
      signal,
    );
  }

  private async work(state: AgentState, seat: Seat, turnId: string, signal: AbortSignal): Promise<void> {
    const { definition, snapshots } = this;
    const ports: SessionPorts = {
      commit: (decide) => this.projects.commit(seat.project.id, decide, signal),
      publish: (delta) => this.runtime.deltas.publish(delta),
      newId: randomUUID,
    };
    let codebase: TurnCodebase | undefined;
    try {
      if (definition.readsCodebase)
        codebase = await openCodebase(state, seat.session.featureId, { ...ports, snapshots });
    } catch (error) {
      if (!(error instanceof CodebaseFailure)) throw error;
      const stage = sessionStage(definition, seat, turnId, ports);
      await ports.commit((latest) => (stage.turnIn(latest) ? failTurn(stage, turnId, error.failure) : []));
      return;
    }
    const stage = sessionStage(definition, seat, turnId, ports, codebase);
    return this.turns.run(state, stage, codebase ? this.setupWith(codebase) : this.setup, signal);
  }

  /** Another commit starts a new transcript, since what the old one read may no longer hold. */
  private setupWith({ files }: TurnCodebase): Setup {
    const { id, identity, tools } = this.definition;
    const setup = setupOf({ identity, tools: [...tools, ...fileTools] }, this.runtime.settings.modelOf(id));
    return { ...setup, digest: `${setup.digest} ${files.id} ${files.commit}` };
  }
}
