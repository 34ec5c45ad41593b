import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { ProjectEvent, SiteEvent } from '#domain';

export interface Calls {
  modelCalls: number;
  costUsd: number;
  toolCalls: number;
  refused: { agent: string; tool: string; reason: string }[];
  /** Turns that owed an artifact, and had to be told so. */
  reminders: number;
  errors: string[];
}

/** What the agent loop recorded, in a project or on a site. */
export function callsIn(events: (ProjectEvent | SiteEvent)[]): Calls {
  const calls: Calls = { modelCalls: 0, costUsd: 0, toolCalls: 0, refused: [], reminders: 0, errors: [] };
  const toolOf = new Map<string, string>();
  let micros = 0;
  for (const { type, payload } of events) {
    if (type === 'agent.error') calls.errors.push(`${payload.reason}: ${payload.message}`);
    if (type === 'model.called') {
      calls.modelCalls++;
      micros += payload.costMicros;
    }
    if (type !== 'transcript.appended') continue;
    if (payload.reminded) calls.reminders++;
    for (const block of payload.messages.flatMap(({ content }) => content as ContentBlockParam[])) {
      if (block.type === 'tool_use') toolOf.set(block.id, block.name);
      if (block.type === 'tool_result' && block.is_error) {
        const tool = toolOf.get(block.tool_use_id) ?? '';
        calls.refused.push({ agent: payload.agent, tool, reason: block.content as string });
      }
    }
  }
  return { ...calls, costUsd: micros / 1e6, toolCalls: toolOf.size };
}
