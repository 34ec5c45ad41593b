import { type AgentDefinition, agentService, askQuestions, readIdentity, readItems } from '#agent';
import { offerBacklog } from './tools/offer-backlog.js';
import { writeBacklog } from './tools/write-backlog.js';

export const definition: AgentDefinition = {
  id: 'po',
  identity: readIdentity('po'),
  tools: [writeBacklog, askQuestions, offerBacklog, readItems],
  kickoff:
    'You have joined this session. Write the backlog from the brief and its rules, and offer it to the architect.',
  reminder:
    'This turn owes the backlog. Call write_backlog now, or ask_questions if you cannot write it without an answer.',
};

export const service = agentService(definition);
