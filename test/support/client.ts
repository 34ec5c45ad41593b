import { setTimeout as sleep } from 'node:timers/promises';
import request from 'supertest';

export const ownerToken = 'owner-token-for-tests';

/** Polls until the probe gives something truthy. The deadline only turns a hang into a failure. */
export async function eventually<T>(
  probe: () => T | Promise<T>,
  what = String(probe),
  patienceMs = 45_000,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Never happened: ${what}`);
}

export class Client {
  constructor(
    public url: string,
    private readonly token = ownerToken,
  ) {}

  send(method: 'get' | 'post' | 'patch' | 'put', path: string, body?: any) {
    // Without an address, the path's first word would be taken for a host.
    if (!this.url) throw new Error('The stack did not start');
    return request(this.url)[method](path).set('Authorization', `Bearer ${this.token}`).send(body);
  }

  get = (path: string) => this.send('get', path);
  post = (path: string, body?: any) => this.send('post', path, body);

  async newSession(project: object = {}): Promise<SessionClient> {
    const { body } = await this.post('/api/projects', { name: 'Test project', ...project }).expect(201);
    return this.openSession(body.id);
  }

  async openSession(projectId: string, featureId?: string): Promise<SessionClient> {
    const { body } = await this.post(`/api/projects/${projectId}/sessions`, { featureId }).expect(201);
    return new SessionClient(this, projectId, body.id);
  }
}

/** One session, as a script would drive it. */
export class SessionClient {
  readonly project: string;
  readonly path: string;

  constructor(
    readonly client: Client,
    readonly projectId: string,
    readonly id: string,
  ) {
    this.project = `/api/projects/${projectId}`;
    this.path = `${this.project}/sessions/${id}`;
  }

  post = (path: string, body?: any) => this.client.post(`${this.path}/${path}`, body);
  say = (text: string, agent = 'criativo') => this.post(`agents/${agent}/messages`, { text });
  view = async () => (await this.client.get(this.path).expect(200)).body;
  agent = async (id: string) => (await this.view()).agents.find((agent) => agent.id === id);
  artifacts = async () => (await this.client.get(`${this.project}/artifacts`).expect(200)).body;

  /** All of the project's events, or those of one type. */
  async events(type?: string): Promise<any[]> {
    const all = [];
    for (let page; page?.length !== 0; all.push(...page)) {
      page = (await this.client.get(`${this.project}/events?after=${all.length}`).expect(200)).body.events;
    }
    return all.filter((event) => !type || event.type === type);
  }

  async event(type: string, matches: (event: any) => unknown = () => true) {
    return eventually(async () => (await this.events(type)).find(matches), `an event ${type}`);
  }

  idle = () => eventually(async () => (await this.view()).workingAgents.length === 0, 'every agent idle');

  async talk(text: string, agent = 'criativo') {
    await this.say(text, agent).expect(202);
    await this.idle();
  }

  offerTo(toAgent: string, fromAgent?: string) {
    const isIt = (offer) =>
      offer.status === 'offered' &&
      offer.toAgent === toAgent &&
      (!fromAgent || offer.fromAgent === fromAgent);
    return eventually(async () => (await this.view()).handoffs.find(isIt), `an offer to ${toAgent}`);
  }

  async accept(toAgent: string, fromAgent?: string) {
    await this.post(`handoffs/${(await this.offerTo(toAgent, fromAgent)).id}/accept`).expect(200);
  }

  pendingPlan = () =>
    eventually(
      async () => (await this.view()).actions.find(({ status }) => status === 'pending'),
      'a pending plan',
    );
}
