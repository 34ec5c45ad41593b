import { type AgentDefinition, agentService, askQuestions, readIdentity, readItems } from '#agent';
import { ReadinessController } from './readiness.controller.js';
import { recordRules } from './tools/record-rules.js';
import { writeBrief } from './tools/write-brief.js';

export const definition: AgentDefinition = {
  id: 'criativo',
  identity: readIdentity('criativo'),
  tools: [recordRules, askQuestions, writeBrief, readItems],
  reminder: 'This turn owes the brief. Call write_brief now.',
  quotesPeople: true,
};

export const service = agentService(definition, [ReadinessController]);
