import type { Type } from '@nestjs/common';
import type { ServiceDefinition } from '#service';
import { AgentDuty, DEFINITION } from './agent-duty.js';
import { agentController } from './agent.controller.js';
import type { AgentDefinition } from './definition.js';
import { agentFold, type AgentState } from './memory.js';
import { Turns } from '../turns.js';

/** The service of a conversational agent: the shared loop and commands around its own definition. */
export const agentService = (
  definition: AgentDefinition,
  ownControllers: Type[] = [],
): ServiceDefinition<AgentState> => ({
  name: definition.id,
  fold: agentFold(definition),
  duty: AgentDuty,
  controllers: [agentController(definition.id), ...ownControllers],
  providers: [Turns, { provide: DEFINITION, useValue: definition }],
});
