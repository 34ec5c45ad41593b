import { useQuery } from '@tanstack/react-query';
import { teamQuery } from '../api/queries';
import { lookUp } from '../i18n/strings';
import { Icon } from './icon';
import { useCommonStrings } from './strings';

const looks = {
  criativo: { icon: 'bulb', tone: 'warning' },
  po: { icon: 'board', tone: 'success' },
  'ux-designer': { icon: 'edit', tone: 'accent' },
  arquiteto: { icon: 'box', tone: 'info' },
  'dev-lead': { icon: 'code', tone: 'highlight' },
  'web-designer': { icon: 'image', tone: 'info' },
};

/** `tone` names both a class, `tone-accent`, and a token, `--accent`. */
export const lookOf = (agent: string) => lookUp(looks, agent) ?? { icon: 'tool', tone: 'neutral' };

export function useAgentName(): (agent: string) => string {
  const { agents } = useCommonStrings();
  // An agent with no translation goes by the name that the flow gives it.
  const team = useQuery({ ...teamQuery, staleTime: Infinity }).data;
  return (agent) => (lookUp(agents, agent) ?? team?.agents.find(({ id }) => id === agent))?.name ?? agent;
}

interface Props {
  agent: string;
  small?: boolean;
  working?: boolean;
  /** Give one where the agent's name is not written beside it. */
  label?: string;
}

export function AgentAvatar({ agent, small, working, label }: Props) {
  const { icon, tone } = lookOf(agent);
  return (
    <span
      className={`avatar agent-avatar tone-${tone}`}
      data-small={small ? '' : undefined}
      data-working={working ? '' : undefined}
      {...(label && { role: 'img', 'aria-label': label, title: label })}
    >
      <Icon name={icon} />
    </span>
  );
}
