import { once } from 'node:events';
import type { Reply, Script, ScriptRequest } from '#scripted-model';
import type { Client, SessionClient } from './client.js';
import * as product from './small-product.js';

type Line = Reply | ((request: ScriptRequest) => Reply | Promise<Reply>);

const agentByTool = {
  record_rules: 'criativo',
  write_backlog: 'po',
  propose_prototype: 'ux-designer',
  create_module_map: 'arquiteto',
  propose_execution_plan: 'dev-lead',
};

/** What each agent does for the small product when a test gives it no line of its own. */
function usualReply(agent: string, { lastText }: ScriptRequest): Reply {
  const isKickoff = lastText.includes('<event kind="kickoff">');
  if (lastText.includes('<event kind="readiness">')) return { calls: [product.brief] };
  if (agent === 'criativo' && lastText.endsWith(product.idea))
    return { text: 'Noted.', calls: [product.rules] };
  if (agent === 'po' && isKickoff) return { calls: [product.backlog, product.offer] };
  if (agent === 'ux-designer' && isKickoff) return { calls: [product.prototype] };
  if (agent === 'arquiteto' && isKickoff) return { calls: [product.map, product.offer] };
  if (agent === 'dev-lead' && isKickoff) return { calls: [product.plan] };
  return { text: 'Done.' };
}

/** A reply that the test lets go of when it chooses. Until then the model call is in flight. */
export function held(reply?: Reply) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const hold = {
    release,
    request: undefined as ScriptRequest,
    async line(request: ScriptRequest) {
      hold.request = request;
      await Promise.race([released, once(request.signal, 'abort')]);
      return reply ?? usualReply(agentOf(request), request);
    },
  };
  return hold;
}

const agentOf = ({ toolNames }: ScriptRequest): string =>
  agentByTool[toolNames.find((name) => name in agentByTool)];

/** One script for many projects, each with its own lines, so that tests can share a stack. */
export class Cast {
  private readonly plays = new Map<string, { lines: Record<string, Line[]>; requests: ScriptRequest[] }>();

  script: Script = (request) => {
    const play = this.plays.get(/Play \d+/.exec(JSON.stringify(request.body.messages[0]))?.[0]);
    const agent = agentOf(request);
    play?.requests.push(request);
    const line = play?.lines[agent]?.shift() ?? usualReply(agent, request);
    return typeof line === 'function' ? line(request) : line;
  };

  /** A new project and session. `lines` are used in order before an agent goes back to its usual replies. */
  async play(client: Client, lines: Record<string, Line[]> = {}, project = {}) {
    const name = `Play ${this.plays.size}`;
    const play = { lines, requests: [] as ScriptRequest[] };
    this.plays.set(name, play);
    const session = await client.newSession({ name, ...project });
    return Object.assign(session, play, {
      calls: (agent: string) => play.requests.filter((request) => agentOf(request) === agent),
    });
  }
}

export async function toBrief(session: SessionClient) {
  await session.talk(product.idea);
  await session.post('readiness').expect(202);
  await session.event('agent.activated');
}

export async function toPendingPlan(session: SessionClient) {
  await toBrief(session);
  await session.accept('arquiteto');
  await session.accept('dev-lead');
  return session.pendingPlan();
}
