import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import request from 'supertest';
import { finish, heading, reply, write } from '../../sites/studio.js';
import { toBrief, toPendingPlan } from '../../support/cast.js';
import { eventually } from '../../support/client.js';
import { call, map, module, offer, plan, prototypeInput } from '../../support/small-product.js';
import type { Stage } from './stage.js';

const calls = (...all: ReturnType<typeof call>[]) => ({ calls: all });

/** Each is played over HTTP, as people would, and ends with no work running. The lines are model-written. */
export const scenes: Record<string, (stage: Stage) => Promise<void>> = {
  async 'a conversation with a form, a failure and a new transcript'({ world: { client }, cast }) {
    const questions = [{ id: 'who', label: 'Who borrows?', type: 'text' }];
    const session = await cast.play(client, {
      criativo: [
        calls(call('ask_questions', { questions, more: true })),
        calls(call('ask_questions', { questions })),
        { text: 'Obrigado, mutirão 🚲' },
        { fault: 'invalid_request' },
      ],
    });
    const documents = [{ name: 'notes.md', text: 'We lend drills.' }];
    await session.post('agents/criativo/messages', { text: 'Hello', documents }).expect(202);
    const { formId } = (await session.event('questions.asked')).payload;
    await session.idle();
    await session
      .post('agents/criativo/answers', { formId, answers: [{ id: 'who', answer: 'Members' }] })
      .expect(202);
    await session.idle();
    await session.talk('And then?');
    await session.post('agents/criativo/retry').expect(202);
    await session.idle();
    await client.send('patch', session.project, { budgetUsd: 20 }).expect(200);
    await client.post(`${session.project}/features`, { name: 'Repairs' }).expect(201);
    await session.post('close').expect(200);
  },

  async 'a plan that is denied, replaced, delivered at the second try and worked on'({ world, cast }) {
    const { client } = world;
    const architecture = calls(
      map,
      call('create_c4_diagram', {
        systemName: 'Tool library',
        description: 'Lends tools',
        actors: [{ name: 'Member', kind: 'person', description: 'Borrows' }],
      }),
      call('choose_project_image', { image: 'node:24', rationale: 'The modules are in Node.' }),
      call('record_decision', {
        title: 'One module',
        context: 'It is small.',
        decision: 'Keep one.',
        consequences: 'Few parts.',
        alternatives: ['Two, which is more to run.'],
      }),
      offer,
    );
    const replan = (summary: string) =>
      calls(call(plan.name, { summary, tasks: [{ key: 'TK-1', description: summary }] }));
    const session = await cast.play(client, {
      arquiteto: [architecture],
      'dev-lead': [calls(plan), replan('Smaller.'), replan('Smaller still.')],
    });
    const inProject = (path: string, body?: object) => client.post(`${session.project}/${path}`, body);
    const obstacle = join(world.folder, '.mutirao', 'repositories', session.projectId);
    await mkdir(join(obstacle, '..'), { recursive: true });
    await writeFile(obstacle, '');

    await session
      .post(`actions/${(await toPendingPlan(session)).id}/deny`, { reason: 'Too large.' })
      .expect(200);
    await session.pendingPlan();
    await session.talk('Once more.', 'dev-lead');
    const approve = `actions/${(await session.pendingPlan()).id}/approve`;
    await session.post(approve).expect(200);
    await session.event('proposed_action.failed');
    await rm(obstacle);
    await session.post(approve).expect(200);
    await session.event('proposed_action.executed');

    const claim = async () => {
      await inProject('tasks/claim', { client: 'A coding agent' }).expect(200);
      return { claimId: (await session.events('task.claimed')).at(-1).payload.claimId };
    };
    const first = await claim();
    await inProject('tasks/TK-1/renew', first).expect(200);
    await inProject('tasks/TK-1/release', { ...first, note: 'Out of time.' }).expect(200);
    await inProject('tasks/TK-1/done', {
      ...(await claim()),
      note: 'Loans work.',
      commit: 'a'.repeat(40),
    }).expect(200);
    const { id } = (
      await inProject('questions', { text: 'Which colour?', client: 'A coding agent' }).expect(201)
    ).body;
    await session.idle();
    await inProject(`questions/${id}/answers`, { text: 'Green.' }).expect(200);
    await session.idle();
  },

  async 'a revised rule, taken through the team'({ world: { client }, cast }) {
    const session = await cast.play(client);
    await toBrief(session);
    await session.idle();
    await session.post(`handoffs/${(await session.offerTo('ux-designer')).id}/decline`).expect(200);
    const edit = { baseVersion: 1, description: 'A loan lasts ten days.' };
    await client.send('patch', `${session.project}/rules/BR-1`, edit).expect(200);
    const stories = [{ key: 'ST-1', description: 'For ten days.' }];
    session.lines.criativo = [calls(call('write_brief', {}))];
    session.lines.po = [calls(call('write_backlog', { epics: [{ key: 'EP-1', stories }] }), offer)];
    await client.post(`${session.project}/changes`).expect(201);
    await session.event('change.ended');
    await session.idle();
  },

  async 'a feature of a codebase'({ world: { client }, cast }) {
    const modules = [module('loans', { path: 'src', stories: ['ST-1', 'ST-2'] })];
    const lines = { arquiteto: [calls(call(map.name, { modules }), offer)] };
    const session = await cast.play(client, lines, { codebase: 'tools' });
    await session.post(`actions/${(await toPendingPlan(session)).id}/approve`).expect(200);
    await session.event('proposed_action.executed');
  },

  async 'a screen that becomes a page, after a repair and a review'({
    world: { client },
    cast,
    site,
    designer,
  }) {
    const session = await cast.play(client);
    const tokens = { file: 'tokens.css', content: ':root { --brand: #0a5c36; }' };
    await client.send('put', `${session.project}/tokens`, tokens).expect(200);
    await toBrief(session);
    await session.accept('ux-designer');
    await session.idle();

    const page = (body: string) => reply(write('loan.html', `<title>Loan</title>${body}`), finish());
    const { words } = designer.expect([
      page('<a href="lost.html">Lost</a>'),
      page('<h1>Loan</h1>'),
      page('<h1>Your loan</h1>'),
    ]);
    const screen = prototypeInput.prototipo.telas[1].id;
    const order = { toAgent: 'web-designer', site: site.id, screen, summary: words };
    const { id } = (await session.post('handoffs', order).expect(201)).body;
    await session.post(`handoffs/${id}/accept`).expect(200);
    await session.event('page.queued');
    await site.settled(id);
    await site.act({ id }, 'revise', { instructions: 'Speak to the member.' });
    await site.act({ id }, 'approve', { revision: 2 });
    await session.event('artifact.page_published');
    await session.idle();
  },

  async 'a site task that fails, is retried and is discarded'({ site }) {
    let refusals = 1;
    const task = await site.run([
      { text: 'Adding a note.', calls: [write('note.html', '<title>Note</title>')] },
      () => (refusals-- > 0 ? { fault: 'invalid_request' } : heading('Fresh bread')),
    ]);
    await site.act(task, 'retry');
    await site.post(`/tasks/${task.id}/cancel`).expect(202);
    await site.post('/qa').expect(202);
    await eventually(async () => !(await site.get('/qa')).checking);
  },

  async 'people who join, change and leave'({ world: { client }, tokens }) {
    const [{ id: project }] = (await client.get('/api/projects')).body.projects;
    const join = async (name: string) => {
      const terms = { name, role: 'member', grants: { projects: [project] } };
      const { id, link } = (await client.post('/api/invitations', terms).expect(201)).body;
      const browser = request.agent(client.url).set('Origin', client.url);
      await browser.post('/sign-in').auth(new URL(link).hash.slice(1), { type: 'bearer' }).expect(200);
      tokens.push((await browser.post('/api/tokens').send({ name: 'Script' }).expect(201)).body.token);
      return `/api/people/${id}`;
    };
    await client.send('patch', await join('First member'), { role: 'viewer' }).expect(200);
    await client.send('delete', await join('Second member')).expect(200);
  },
};
