import { type AgentDefinition, agentService, readIdentity } from '#agent';
import { designSystemGuide } from '#render';
import { proposePrototype } from './tools/propose-prototype.js';

export const definition: AgentDefinition = {
  id: 'ux-designer',
  identity: readIdentity('ux-designer', designSystemGuide()),
  tools: [proposePrototype],
  kickoff: 'You have joined this session. Make the clickable prototype from the brief and its rules.',
  reminder: 'This turn owes the prototype. Call propose_prototype now.',
  readsMarkup: true,
};

export const service = agentService(definition);
