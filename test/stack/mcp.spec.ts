import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { walkExample } from '#launcher';
import { packagePath } from '#settings';
import { Cast, toPendingPlan } from '../support/cast.js';
import { Client, eventually, ownerToken } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { finished } from '../support/processes.js';
import { call } from '../support/small-product.js';

const cast = new Cast();
const world = useStack({ script: cast.script });
const open: McpClient[] = [];
afterEach(() => Promise.all(open.splice(0).map((client) => client.close())));

async function connect(project: string, name: string, ...options: string[]) {
  const { token } = (await world.client.post('/api/tokens', { name, scope: { project } }).expect(201)).body;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [packagePath('dist/libs/launcher/src/main.js'), 'mcp', ...options],
    env: { MUTIRAO_URL: world.client.url, MUTIRAO_TOKEN: token },
  });
  const client = new McpClient({ name, version: '1' });
  open.push(client);
  await client.connect(transport);
  const use = async (tool: string, input = {}) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, use, token, pid: transport.pid };
}

const tasksOf = async (projectId: string) =>
  (await world.client.get(`/api/projects/${projectId}/tasks`).expect(200)).body.tasks;

async function approvedPlan() {
  const session = await cast.play(world.client);
  await session.post(`actions/${(await toPendingPlan(session)).id}/approve`).expect(200);
  return session;
}

it("takes the example's plan from first task to last, with two clients that never share one", async () => {
  const { projectId } = await walkExample({ url: world.client.url, token: ownerToken }, () => undefined);
  const agents = await Promise.all(['first', 'second'].map((name) => connect(projectId, name)));
  const [{ client, use }] = agents;
  expect((await client.listTools()).tools.map(({ name }) => name).join(' ')).not.toMatch(/accept|approve/);
  expect((await use('read_brief')).summary).toBeTruthy();
  const { modules } = await use('read_architecture');

  const built: { key: string; by: number }[] = [];
  let screens = 0;
  await Promise.all(
    agents.map(async (agent, by) => {
      for (;;) {
        const next = await eventually(async () => {
          const claimed = await agent.use('claim_next_task');
          return (claimed.task || claimed.why === 'Every task is done.') && claimed;
        });
        if (!next.task) return;
        const { key, stories, dependsOn, module } = next.task;
        expect(built.map((task) => task.key)).toEqual(expect.arrayContaining(dependsOn));
        expect(modules.map(({ name }) => name)).toContain(module);
        const story = await agent.use('read_story', { key: stories[0] });
        expect(story.rules[0].description).toBeTruthy();
        screens += story.screens.length;
        built.push({ key, by });
        expect(await agent.use('complete_task', { task: key, commit: 'abc1234' })).toEqual({
          task: key,
          status: 'done',
        });
      }
    }),
  );

  const tasks = await tasksOf(projectId);
  expect(built.map(({ key }) => key).sort()).toEqual(tasks.map(({ key }) => key).sort());
  for (const { key, by } of built)
    expect(tasks.find((task) => task.key === key).done).toMatchObject({
      commit: 'abc1234',
      client: ['first', 'second'][by],
    });
  expect(screens).toBeGreaterThan(0);
});

it('has a token that can accept, approve and change nothing', async () => {
  const session = await cast.play(world.client);
  const plan = await toPendingPlan(session);
  const offer = await session.offerTo('ux-designer');
  const { use, token } = await connect(session.projectId, 'eager', '--project', session.projectId);
  const agent = new Client(world.client.url, token);
  await agent.post(`${session.path}/handoffs/${offer.id}/accept`).expect(403);
  await agent.post(`${session.path}/actions/${plan.id}/approve`).expect(403);
  await agent.post(`${session.project}/changes`).expect(403);
  await agent.send('patch', `${session.project}/rules/BR-1`, { baseVersion: 1, retired: true }).expect(403);
  expect((await use('claim_next_task')).error).toContain('A person must approve');
});

it('gives one task to one of twenty simultaneous claims', async () => {
  const { project } = await approvedPlan();
  const replies = await Promise.all(
    Array.from({ length: 20 }, () =>
      world.client.post(`${project}/tasks/claim`, { client: 'racer' }).expect(200),
    ),
  );
  expect(replies.flatMap(({ body }) => body.task?.key ?? [])).toEqual(['TK-1']);
});

it("renews a living client's claim, returns a dead one's task, and releases on closing", async () => {
  const session = await approvedPlan();
  const [doomed, other] = await Promise.all([
    connect(session.projectId, 'doomed', '--lease', '2'),
    connect(session.projectId, 'other'),
  ]);
  expect((await doomed.use('claim_next_task')).task.key).toBe('TK-1');
  await eventually(async () => (await session.events('task.claim_renewed')).length >= 2);
  expect((await doomed.use('claim_next_task')).task.key).toBe('TK-1');
  expect((await other.use('complete_task', { task: 'TK-1', commit: 'abc1234' })).error).toContain(
    'You do not hold TK-1',
  );

  process.kill(doomed.pid, 'SIGKILL');
  expect((await eventually(async () => (await other.use('claim_next_task')).task)).key).toBe('TK-1');
  expect((await other.use('complete_task', { task: 'TK-1' })).error).toContain('needs its evidence');
  expect(
    (await other.use('complete_task', { task: 'TK-1', pullRequest: 'javascript:alert(1)' })).error,
  ).toContain('http or https');
  await other.client.close();
  expect((await tasksOf(session.projectId))[0].status).toBe('ready');
});

it('has a question answered by an agent and by a person, and gets a follow-up after a rule changes', async () => {
  const session = await approvedPlan();
  const { use } = await connect(session.projectId, 'builder');
  session.lines['dev-lead'] = [{ text: 'Calendar days, by BR-1.' }];
  const asked = await use('ask_team', { question: 'Calendar days or working days?', task: 'TK-1' });
  expect(asked).toMatchObject({ status: 'answered', answers: [{ text: 'Calendar days, by BR-1.' }] });

  const { id, status } = await use('ask_team', { question: 'Which colour?', agent: 'ux-designer' });
  expect(status).toBe('awaiting_person');
  await world.client.post(`${session.project}/questions/${id}/answers`, { text: 'Green.' }).expect(200);
  expect((await use('read_answer', { id })).answers).toMatchObject([
    { by: { kind: 'user' }, text: 'Green.' },
  ]);

  await use('claim_next_task');
  await use('complete_task', { task: 'TK-1', pullRequest: 'https://example.com/pull/1' });
  await world.client
    .send('patch', `${session.project}/rules/BR-1`, { baseVersion: 1, description: 'Ten days.' })
    .expect(200);
  Object.assign(session.lines, {
    criativo: [{ calls: [call('write_brief', {})] }],
    po: [
      {
        calls: [
          call('write_backlog', { epics: [{ key: 'EP-1', stories: [{ key: 'ST-1', reconfirm: true }] }] }),
        ],
      },
    ],
    'dev-lead': [{ calls: [call('propose_execution_plan', { summary: 'As before.', tasks: [] })] }],
  });
  await world.client.post(`${session.project}/changes`).expect(201);
  await session.post(`actions/${(await session.pendingPlan()).id}/approve`).expect(200);
  expect((await use('list_tasks')).tasks).toMatchObject([
    { key: 'TK-1', status: 'done' },
    { key: 'TK-2', status: 'ready' },
    { key: 'TK-3', status: 'ready', followUpOf: 'TK-1' },
  ]);
});

it('says what is missing when it cannot start', async () => {
  const { code, stdout, stderr } = await finished(['mcp'], { MUTIRAO_URL: world.client.url }, world.folder);
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining('Set MUTIRAO_TOKEN')]);
});
