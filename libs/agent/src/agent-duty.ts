import { randomUUID } from 'node:crypto';
import { Inject, Injectable, Logger } from '@nestjs/common';
import { failTurn, type NewEvent, type ProjectEvent, startTurn } from '#domain';
import { LogUnavailable } from '#log';
import { Duty, type Job, Projects, Runtime } from '#service';
import { runningTurn, runTurn, seatOf, type TurnAddress } from './agent-loop.js';
import type { AgentDefinition } from './definition.js';
import { failures } from './failures.js';
import { agentOf, type AgentState } from './memory.js';
import { Models } from './model/models.js';
import { costOf } from './model/prices.js';
import { type Setup, setupOf } from './request.js';

export const DEFINITION = Symbol('AgentDefinition');

/** What an agent's service owes: each turn that has not ended, and a turn for whatever waits in a queue. */
@Injectable()
export class AgentDuty extends Duty<AgentState> {
  private readonly agent: string;
  private readonly setup: Setup;
  private readonly logger: Logger;

  constructor(
    @Inject(DEFINITION) definition: AgentDefinition,
    private readonly runtime: Runtime,
    private readonly projects: Projects<AgentState>,
    private readonly models: Models,
  ) {
    super();
    this.agent = definition.id;
    this.setup = setupOf(definition, runtime.settings.modelOf(definition.id));
    this.logger = new Logger(definition.id);
  }

  concerns(event: ProjectEvent): boolean {
    // A denial does not name the agent whose plan it was.
    return agentOf(event) === this.agent || event.type === 'proposed_action.denied';
  }

  owed(state: AgentState): Job[] {
    return Object.values(state.project.sessions).flatMap(({ sessionId, lanes }): Job[] => {
      const { turn, queue: [waiting] = [] } = lanes[this.agent] ?? {};
      if (turn)
        return [{ id: turn.id, run: (signal) => this.work(state, { sessionId, turnId: turn.id }, signal) }];
      return waiting
        ? [{ id: `start-${waiting.id}`, run: () => this.start(state.project.id, sessionId) }]
        : [];
    });
  }

  private async start(projectId: string, sessionId: string): Promise<void> {
    await this.projects.commit(projectId, (state) => {
      const seat = seatOf(state, this.agent, sessionId);
      return seat && !seat.lane.turn && seat.lane.queue.length > 0
        ? startTurn(seat, seat.lane.queue, randomUUID)
        : [];
    });
  }

  private async work(state: AgentState, address: TurnAddress, signal: AbortSignal): Promise<void> {
    const { setup, runtime } = this;
    const commit = (decide: (latest: AgentState) => NewEvent[]) =>
      this.projects.commit(state.project.id, decide);
    try {
      await runTurn(state, address, {
        setup,
        commit,
        signal,
        model: await this.models.clientFor(state.project),
        costOf: (usage) => costOf(setup.model, usage, runtime.settings.prices),
        publish: (delta) => runtime.deltas.publish(delta),
        newId: randomUUID,
      });
    } catch (error) {
      // With the log away nothing can be recorded; the work queue brings the turn back.
      if (error instanceof LogUnavailable) throw error;
      this.logger.error(error);
      await commit((latest) => {
        const seat = runningTurn(latest, this.agent, address);
        return seat ? failTurn(seat, address.turnId, failures.bug(error), randomUUID) : [];
      });
    }
  }
}
