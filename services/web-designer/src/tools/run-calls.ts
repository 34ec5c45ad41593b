import type { ToolResultBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { callRefusals, readCharacters, readInput, readTooMuch, refusalOf, resultOf } from '#agent';
import { WorkspaceRefusal } from '#site';
import { tools } from './index.js';
import type { Bench } from './tool.js';

/** Runs a response's calls in order, each on the files as the earlier ones left them. */
export async function runCalls(calls: ToolUseBlockParam[], bench: Bench) {
  const results: ToolResultBlockParam[] = [];
  const unmended = new Set<string>();
  let endsTurn = false;
  let characters = 0;

  const run = async (call: ToolUseBlockParam) => {
    const tool = tools.find(({ name }) => name === call.name);
    if (endsTurn) throw new WorkspaceRefusal(callRefusals.afterTheEnd);
    if (!tool) throw new WorkspaceRefusal(callRefusals.unknownTool(call.name, tools));
    if (tool.endsTurn && unmended.size > 0) throw new WorkspaceRefusal(callRefusals.unmended([...unmended]));
    if (!tool.writes && !tool.endsTurn && characters > readCharacters) {
      throw new WorkspaceRefusal(readTooMuch);
    }
    const read = readInput(call, tool);
    if ('problem' in read) throw new WorkspaceRefusal(read.problem);
    const content = await tool.run(read.input, bench);
    characters += content.length;
    endsTurn = tool.endsTurn ?? false;
    return content;
  };

  for (const call of calls) {
    try {
      results.push(resultOf(call, await run(call)));
    } catch (error) {
      if (!(error instanceof WorkspaceRefusal)) throw error;
      results.push(refusalOf(call, error.message));
      if (tools.some(({ name, writes }) => writes && name === call.name)) unmended.add(call.name);
    }
  }
  return { results, endsTurn };
}
