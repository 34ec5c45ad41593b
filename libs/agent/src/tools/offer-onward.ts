import { listed, offerHandoff, roleOf } from '#domain';
import type { ToolContext, ToolResult } from './tool.js';

/** Offers an artifact to the agents that the flow names after this one. */
export function offerOnward(
  tool: ToolContext,
  artifactId: string,
  summary?: string,
): Required<Omit<ToolResult, 'shown'>> {
  const { project, session, agent, context } = tool;
  const recipients = roleOf(agent)?.offers?.to ?? [];
  const events = recipients.flatMap(
    (toAgent) =>
      offerHandoff(
        project,
        session,
        { fromAgent: agent, toAgent, artifactId, manual: false, summary },
        context,
      ).events,
  );
  return { events, text: `${events.length > 0 ? 'Offered' : 'Already on offer'} to ${listed(recipients)}.` };
}
