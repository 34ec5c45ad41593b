import { type AgentDefinition, agentService, readIdentity, readItems } from '#agent';
import { proposeExecutionPlan } from './tools/propose-execution-plan.js';

export const definition: AgentDefinition = {
  id: 'dev-lead',
  identity: readIdentity('dev-lead'),
  tools: [proposeExecutionPlan, readItems],
  readsCodebase: true,
  kickoff: 'You have joined this session. Plan the work for this release, and propose the plan.',
  reminder: 'This turn owes the plan. Call propose_execution_plan now.',
};

export const service = agentService(definition);
