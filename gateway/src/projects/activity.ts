import { z } from 'zod';
import { agentStatus, type Project, roles, type Session } from '#domain';

/** `ux-designer` → `uxDesignerActive` */
const activeFlag = (agent: string) =>
  `${agent.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}Active`;
const agents = Object.keys(roles);

export const activity = z.object({
  activeAgents: z.array(z.string()),
  workingAgents: z.array(z.string()),
  ...Object.fromEntries(agents.map((agent) => [activeFlag(agent), z.boolean()])),
});

/** Who is at work in these sessions: the one computation behind the dashboard and the team panel. */
export function activityOf(project: Project, sessions: Session[]): z.infer<typeof activity> {
  const open = sessions.filter((session) => !session.closed);
  const activeAgents = agents.filter((agent) => open.some((session) => session.lanes[agent]));
  return {
    activeAgents,
    workingAgents: activeAgents.filter((agent) =>
      open.some((session) => agentStatus(project, session, agent) === 'working'),
    ),
    ...Object.fromEntries(agents.map((agent) => [activeFlag(agent), activeAgents.includes(agent)])),
  };
}
