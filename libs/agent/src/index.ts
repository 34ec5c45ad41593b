export {
  callRefusals,
  type DeclaredTool,
  declareInput,
  readInput,
  refusalOf,
  resultOf,
} from './loop/calls.js';
export { failures } from './loop/failures.js';
export { type Setup, setupOf } from './loop/request.js';
export type { CallsOutcome, Opening, Stage } from './loop/stage.js';
export {
  emptyTranscript,
  evolveTranscript,
  note,
  textBlock,
  type Transcript,
  type TranscriptMessage,
} from './loop/transcript.js';
export { ModelClient } from './model/model-client.js';
export { costOf } from './model/prices.js';
export { agentService } from './session/agent-service.js';
export { type AgentDefinition, readIdentity } from './session/definition.js';
export { askQuestions } from './tools/ask-questions.js';
export { keyed, names, prose, savedAs, standing, title } from './tools/fields.js';
export { filePath, fileTools, readCharacters, readTooMuch } from './tools/file-tools.js';
export { offerOnward } from './tools/offer-onward.js';
export { readItems } from './tools/read-items.js';
export { defineTool, type ToolContext, upsert } from './tools/tool.js';
export { Turns } from './turns.js';
