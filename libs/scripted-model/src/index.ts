export type { Fault, Reply, Script, ScriptRequest } from './script.js';
export {
  startScriptedModel,
  type Exchange,
  type ScriptedModel,
  type ScriptedModelOptions,
} from './server.js';
