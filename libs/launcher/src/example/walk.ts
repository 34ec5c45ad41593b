import { setTimeout as sleep } from 'node:timers/promises';
import { entryAgent, implicitHandoff, type ProjectEvent, roles, type ScriptStep } from '#domain';
import { SetupError } from '#settings';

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
export async function walkExample(
  server: { url: string; token: string },
  tell: (event: ProjectEvent) => void,
) {
  const request = async (method: string, path: string, body?: object) => {
    const headers = { Authorization: `Bearer ${server.token}`, 'Content-Type': 'application/json' };
    const response = await fetch(`${server.url}/api${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
    return response;
  };
  const json = async <T>(method: string, path: string) => (await (await request(method, path)).json()) as T;

  const { id: projectId } = await json<{ id: string }>('POST', '/example');
  const project = `/projects/${projectId}`;
  const { sessions } = await json<{ sessions: [{ id: string }] }>('GET', project);
  const session = `${project}/sessions/${sessions[0].id}`;

  for (let seq = 0; ;) {
    await sleep(pollMs);
    const view = await json<SessionView>('GET', session);
    for (const event of (await json<{ events: ProjectEvent[] }>('GET', `${project}/events?after=${seq}`))
      .events) {
      seq = event.seq;
      tell(event);
      if (event.type === 'agent.error' || event.type === 'proposed_action.failed')
        throw new SetupError(event.payload.message);
    }
    if (view.actions.some(({ status }) => status === 'executed')) break;
    const move = nextMove(view);
    if (move) await request('POST', `${session}/${move.path}`, move.body);
  }
  const pack = await request('GET', `${project}/export?format=markdown`);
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
