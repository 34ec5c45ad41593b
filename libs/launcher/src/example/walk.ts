import { setTimeout as sleep } from 'node:timers/promises';
import { entryAgent, implicitHandoff, type ProjectEvent, roles, type ScriptStep } from '#domain';
import { SetupError } from '#settings';
import { type Gateway, GatewayClient } from '../gateway-client.js';

const pollMs = 50;

/** The part of `GET …/sessions/:session` that the walk goes by. */
interface SessionView {
  workingAgents: string[];
  readiness: { available: boolean };
  forms: { id: string }[];
  handoffs: { id: string; fromAgent: string; toAgent: string; status: string }[];
  actions: { id: string; status: string }[];
  nextScriptStep?: ScriptStep;
}

/** Plays the person's part in the worked example, over the same HTTP routes as any client. */
export async function walkExample(gateway: Gateway, tell: (event: ProjectEvent) => void) {
  const client = new GatewayClient(gateway);
  const { id: projectId } = await client.json<{ id: string }>('POST', '/example');
  const project = `/projects/${projectId}`;
  const { sessions } = await client.json<{ sessions: [{ id: string }] }>('GET', project);
  const session = `${project}/sessions/${sessions[0].id}`;

  for (let seq = 0; ;) {
    await sleep(pollMs);
    const view = await client.json<SessionView>('GET', session);
    for (const event of (
      await client.json<{ events: ProjectEvent[] }>('GET', `${project}/events?after=${seq}`)
    ).events) {
      seq = event.seq;
      tell(event);
      if (event.type === 'agent.error' || event.type === 'proposed_action.failed')
        throw new SetupError(event.payload.message);
    }
    if (view.actions.some(({ status }) => status === 'executed')) break;
    const move = nextMove(view);
    if (move) await client.request('POST', `${session}/${move.path}`, move.body);
  }
  const pack = await client.request('GET', `${project}/export?format=markdown`);
  return { projectId, pack: new Uint8Array(await pack.arrayBuffer()) };
}

function nextMove(view: SessionView): { path: string; body?: object } | undefined {
  const { nextScriptStep: step, workingAgents, handoffs, actions } = view;
  const flowOrder = Object.keys(roles);
  const [offer] = handoffs
    .filter(({ status }) => status === 'offered')
    .sort((a, b) => flowOrder.indexOf(a.toAgent) - flowOrder.indexOf(b.toAgent));

  // The click accepts the brief for the PO by itself; the UX designer then starts beside it.
  if (offer?.fromAgent === entryAgent) {
    return offer.toAgent === implicitHandoff.toAgent ? undefined : { path: `handoffs/${offer.id}/accept` };
  }
  if (workingAgents.length > 0) return undefined;
  if (step?.answers)
    return {
      path: `agents/${entryAgent}/answers`,
      body: { formId: view.forms[0]?.id, answers: step.answers },
    };
  if (step) return { path: `agents/${entryAgent}/messages`, body: { text: step.text } };
  if (view.readiness.available) return { path: 'readiness' };

  const plan = actions.find(({ status }) => status === 'pending');
  if (plan) return { path: `actions/${plan.id}/approve` };
  const newest = handoffs.findLast(
    ({ status, toAgent }) => status === 'offered' && toAgent === offer?.toAgent,
  );
  return newest && { path: `handoffs/${newest.id}/accept` };
}
