import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { payloadSchemas } from '#domain';
import { walkExample } from '#launcher';
import { type Cast, held, toBrief, toPendingPlan } from './cast.js';
import { type Client, eventually, ownerToken, SessionClient } from './client.js';
import { call, idea } from './small-product.js';
import { range, readStream } from './sse.js';

interface Deployment {
  cast: Cast;
  /** One for each gateway. */
  clients: () => Client[];
  dataDir: () => string;
}

const count = (values: unknown[]) =>
  values.reduce<any>((all, value: any) => ({ ...all, [value]: (all[value] ?? 0) + 1 }), {});

/** What must hold however the services are deployed. */
export function flowContract({ cast, clients, dataDir }: Deployment) {
  const git = (projectId: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: join(dataDir(), 'repositories', projectId), encoding: 'utf8' });
  /** The same request twenty times at once, spread over the gateways. */
  const twentyTimes = async (path: string, key?: string, body?: object) => {
    const send = (index: number) =>
      clients()
        [index % clients().length].post(path, body)
        .set(key ? { 'Idempotency-Key': key } : {});
    return Promise.all(range(1, 20).map(send));
  };

  it('takes the worked example from conversation to a committed delivery pack', async () => {
    const [client] = clients();
    const { projectId, pack } = await walkExample({ url: client.url, token: ownerToken }, () => undefined);
    const session = new SessionClient(client, projectId, '');
    const [events, artifacts] = [await session.events(), await session.artifacts()];

    expect(events.map(({ seq }) => seq)).toEqual(range(1, events.length));
    for (const { type, payload } of events)
      expect([type, payloadSchemas[type].parse(payload)]).toEqual([type, payload]);
    expect(JSON.stringify(events)).not.toContain('"is_error"');
    expect([
      artifacts.rules.length,
      artifacts.stories.length,
      artifacts.prototype.prototipo.telas.length,
    ]).toEqual([12, 13, 9]);
    expect(Object.values(artifacts.uncovered).flat()).toEqual([]);
    for (const { payload } of events.filter(({ type }) => type === 'agent.response'))
      expect(payload.scripted).toBe(true);

    const click = events.find(({ type }) => type === 'readiness.confirmed');
    expect(
      events.filter(({ type, seq }) => type === 'model.called' && seq > click.seq).length,
    ).toBeLessThanOrEqual(10);

    const { directory, commit } = events.find(({ type }) => type === 'proposed_action.executed').payload;
    expect(git(projectId, 'log', '--format=%H').trim()).toBe(commit);
    const files = Object.entries(unzipSync(pack));
    expect(files.map(([name]) => name)).toEqual(
      expect.arrayContaining(['AGENTS.md', 'prototype.html', 'trace.md']),
    );
    for (const [name, content] of files)
      expect(git(projectId, 'show', `HEAD:${directory}/${name}`)).toBe(strFromU8(content));
  });

  it('runs any project against the configured server, with the PO and the UX designer side by side', async () => {
    const [po, ux] = [held(), held()];
    const session = await cast.play(clients()[0], { po: [po.line], 'ux-designer': [ux.line] });
    await session.say('Hello', 'po').expect(403);
    await toBrief(session);
    await session.accept('ux-designer');
    await eventually(() => po.request && ux.request);
    expect(await session.view()).toMatchObject({
      workingAgents: ['po', 'ux-designer'],
      uxDesignerActive: true,
      arquitetoActive: false,
    });

    ux.release();
    await session.accept('po', 'ux-designer');
    po.release();
    await session.idle();
    expect(session.calls('po').map(({ lastText }) => lastText.includes('"type":"screen"'))).toEqual([
      false,
      true,
    ]);
    expect(await session.events('repository.provisioned')).toEqual([]);

    await session.accept('dev-lead', 'ux-designer');
    await session.idle();
    expect([(await session.agent('dev-lead')).status, session.calls('dev-lead')]).toEqual([
      'awaiting_input',
      [],
    ]);
    await session.accept('arquiteto');
    await session.accept('dev-lead', 'arquiteto');
    await session.post(`actions/${(await session.pendingPlan()).id}/approve`).expect(200);
    await session.event('proposed_action.executed');
    expect(count((await session.events()).map(({ type }) => type))).toMatchObject({
      'agent.activated': 4,
      'repository.provisioned': 1,
    });
  });

  it('resumes the dev lead on a denial, and commits the plan that was then approved', async () => {
    const session = await cast.play(clients()[0]);
    const first = await toPendingPlan(session);
    session.lines['dev-lead'] = [
      { calls: [call('propose_execution_plan', { summary: 'Returns first', tasks: [] })] },
    ];
    await session.post(`actions/${first.id}/deny`, { reason: 'Returns matter more' }).expect(200);
    const second = await session.pendingPlan();
    expect(session.calls('dev-lead').at(-1).lastText).toContain('Returns matter more');

    const replies = await twentyTimes(`${session.path}/actions/${second.id}/approve`);
    expect(count(replies.map(({ status }) => status))).toEqual({ 200: 1, 400: 19 });
    const { directory } = (await session.event('proposed_action.executed')).payload;
    expect(git(session.projectId, 'show', `HEAD:${directory}/execution-plan.md`)).toContain('Returns first');
  });

  it('gives one brief and one acceptance for twenty simultaneous clicks, and leaves the UX offer', async () => {
    const session = await cast.play(clients()[0]);
    await session.talk(idea);
    const replies = await twentyTimes(`${session.path}/readiness`);
    expect(count(replies.map(({ status }) => status))).toEqual({ 202: 1, 409: 19 });

    const accepted = await session.event('handoff.accepted');
    await session.idle();
    expect(accepted.payload.implicito.readinessEventId).toBe(
      replies.find(({ status }) => status === 202).body.id,
    );
    expect(count((await session.events()).map(({ type }) => type))).toMatchObject({
      'readiness.confirmed': 20,
      'necessity.validated': 1,
      'artifact.product_brief': 1,
      'handoff.accepted': 1,
      'agent.activated': 1,
    });
    const { handoffs } = (await session.client.get(`${session.path}/handoffs`)).body;
    expect(handoffs.slice(0, 2)).toMatchObject([
      { fromAgent: 'criativo', toAgent: 'po', status: 'accepted' },
      { fromAgent: 'criativo', toAgent: 'ux-designer', status: 'offered' },
    ]);
  });

  it('has one winner, and one kickoff, among twenty simultaneous accepts', async () => {
    const session = await cast.play(clients()[0]);
    await toBrief(session);
    const replies = await twentyTimes(
      `${session.path}/handoffs/${(await session.offerTo('ux-designer')).id}/accept`,
    );
    expect(count(replies.map(({ status, body }) => body.code ?? status))).toEqual({
      200: 1,
      not_offered: 19,
    });
    await session.idle();
    expect([
      session.calls('ux-designer').length,
      (await session.events('artifact.prototipo_navegavel')).length,
    ]).toEqual([1, 1]);
  });

  it('applies a request once however often its Idempotency-Key is repeated', async () => {
    const projects = await twentyTimes('/api/projects', 'new project', { name: 'Once' });
    expect(count(projects.map(({ status, body }) => `${status} ${body.id}`))).toEqual({
      [`201 ${projects[0].body.id}`]: 20,
    });

    const session = await cast.play(clients()[0]);
    const messages = await twentyTimes(`${session.path}/agents/criativo/messages`, 'hello', {
      text: 'Hello',
    });
    expect(count(messages.map(({ status }) => status))).toEqual({ 202: 20 });
    expect(await session.events('chat.message')).toHaveLength(1);
    const reused = await session.say('Something else').set('Idempotency-Key', 'hello').expect(422);
    expect(reused.body.code).toBe('idempotency_key_reused');
  });

  it('shows a client its own writes on every gateway', async () => {
    for (const index of range(1, 6)) {
      const [writer, reader] = [clients().at(index % 2 ? 0 : -1), clients().at(index % 2 ? -1 : 0)];
      const { id } = (await writer.post('/api/projects', { name: `Mine ${index}` })).body;
      expect((await reader.get('/api/projects')).body.projects.map((project) => project.id)).toContain(id);
      await writer.send('patch', `/api/projects/${id}`, { budgetUsd: index }).expect(200);
      expect((await reader.get(`/api/projects/${id}`)).body.budgetUsd).toBe(index);
      expect((await reader.get(`/api/projects/${id}/events?after=2`)).body.events).toMatchObject([
        { type: 'project.updated' },
      ]);
    }
  });

  it('aborts the model call on Stop, and reads the queued messages together as the next turn', async () => {
    const slow = held({ text: 'Too late' });
    const session = await cast.play(clients()[0], { criativo: [slow.line] });
    await session.say('First').expect(202);
    await eventually(() => slow.request);
    await session.say('Second').expect(202);
    await session.say('Third').expect(202);
    expect((await session.agent('criativo')).queuedMessageIds).toHaveLength(2);

    await session.post('agents/criativo/cancel').expect(202);
    await eventually(() => slow.request.signal.aborted);
    await session.idle();
    expect((await session.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual([
      'cancelled',
      'done',
    ]);
    expect(session.requests.at(-1).lastText).toMatch(/First\nSecond\nThird$/);
    expect((await session.events('agent.response')).map(({ payload }) => payload.text)).toEqual(['Done.']);
  });

  it('streams deltas with no id, and resumes events with no gap or repeat', async () => {
    const text = 'A reply that arrives in several pieces, each in its time.';
    const session = await cast.play(clients()[0], { criativo: [{ text, deltas: 8, deltaDelayMs: 30 }] });
    const url = (client: Client) => `${client.url}${session.project}/stream`;
    const first = readStream(url(clients()[0]));
    await eventually(() => first.ids().length === 3);
    await session.talk('Hello');
    await eventually(() => first.messages.some(({ data }) => data.type === 'turn.ended'));
    first.close();
    const deltas = first.messages.filter(({ data }) => data.type === 'agent.delta');
    expect(deltas.map(({ id, data }) => (id === undefined ? data.payload.text : '?')).join('')).toBe(text);

    await session.say(idea).expect(202);
    const second = readStream(url(clients().at(-1)), { 'Last-Event-ID': first.ids().at(-1) });
    await session.idle();
    await session.talk('And more');
    const events = await session.events();
    await eventually(() => second.ids().at(-1) === events.length);
    second.close();
    expect([...first.messages, ...second.messages].filter(({ id }) => id).map(({ data }) => data)).toEqual(
      events,
    );
  });

  it('lets eight sessions of one project all make progress', async () => {
    const first = await cast.play(clients()[0]);
    const sessions = await Promise.all(
      range(1, 8).map((index) => clients()[index % clients().length].openSession(first.projectId)),
    );
    await Promise.all(
      sessions.map(async (session) => {
        for (const turn of range(1, 3)) await session.talk(`Message ${turn}`);
      }),
    );
    expect(count((await first.events('turn.ended')).map(({ payload }) => payload.outcome))).toEqual({
      done: 24,
    });
  });
}
