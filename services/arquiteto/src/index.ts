import { type AgentDefinition, agentService, askQuestions, readIdentity, readItems } from '#agent';
import { chooseProjectImage } from './tools/choose-project-image.js';
import { createC4Diagram } from './tools/create-c4-diagram.js';
import { createModuleMap } from './tools/create-module-map.js';
import { offerArchitecture } from './tools/offer-architecture.js';
import { recordDecision } from './tools/record-decision.js';

export const definition: AgentDefinition = {
  id: 'arquiteto',
  identity: readIdentity('arquiteto'),
  tools: [
    createModuleMap,
    createC4Diagram,
    chooseProjectImage,
    recordDecision,
    askQuestions,
    offerArchitecture,
    readItems,
  ],
  readsCodebase: true,
  kickoff:
    'You have joined this session. Design the architecture for this backlog, and offer it to the dev lead.',
  reminder:
    'This turn owes the module map. Call create_module_map now, or ask_questions if you cannot make it without an answer.',
};

export const service = agentService(definition);
