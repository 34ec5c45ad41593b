export { agentService } from './agent-service.js';
export { type AgentDefinition, readIdentity } from './definition.js';
export { ModelClient } from './model/model-client.js';
export { costOf } from './model/prices.js';
export { askQuestions } from './tools/ask-questions.js';
export { keyed, names, prose, savedAs, standing, title } from './tools/fields.js';
export { offerOnward } from './tools/offer-onward.js';
export { readItems } from './tools/read-items.js';
export { defineTool, type ToolContext, upsert } from './tools/tool.js';
