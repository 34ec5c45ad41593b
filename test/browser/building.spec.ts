import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { Cast, toPendingPlan } from '../support/cast.js';
import { Client, type SessionClient } from '../support/client.js';
import { Folder, repositoryOf } from '../support/git-site.js';
import { useStack } from '../support/one-process.js';
import { call } from '../support/small-product.js';
import { button, composer, inspect, pageOf, see } from './inspect.js';
import { expectCount, phone, useBrowser } from './support.js';

const codebase = repositoryOf({ 'docs/deposits.md': '# Deposits\n\nPower tools need a deposit.\n' });
const remote = new Folder();
remote.git('init', '--quiet', '--bare');
codebase.git('remote', 'add', 'origin', remote.root);
codebase.git('push', '--quiet', 'origin', 'main');

const cast = new Cast();
const world = useStack({
  script: cast.script,
  prepare: (folder) =>
    writeFile(
      join(folder, 'mutirao.config.json'),
      JSON.stringify({ codebases: { library: { path: codebase.root, branch: 'main', remote: 'origin' } } }),
    ),
});
const browser = useBrowser(world);
const { client } = world;

const markup = '<img src=x onerror="window.ran=1">';
const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });
const card = (page: Page, key: string) => page.getByRole('article', { name: key, exact: true });
const says = (page: Page, key: string, text: string) =>
  card(page, key).getByText(text, { exact: true }).waitFor();

async function approve(session: SessionClient) {
  const { id } = await session.pendingPlan();
  await session.post(`actions/${id}/approve`).expect(200);
  await session.event('proposed_action.executed', ({ payload }) => payload.actionId === id);
}

/** Two tasks: TK-2 comes after TK-1. */
async function approvedPlan(project = {}) {
  const session = await cast.play(client, {}, project);
  await toPendingPlan(session);
  await approve(session);
  return Object.assign(session, { pages: `/projects/${session.projectId}` });
}

async function invited(name: string, role: string, session: SessionClient, options?: object) {
  const grants = { projects: [session.projectId] };
  const { body } = await client.post('/api/invitations', { name, role, grants }).expect(201);
  const page = await browser.signedOut(options);
  browser.tolerate(/status of 401/);
  await page.goto(body.link);
  await page.getByRole('button', { name }).click();
  await page.waitForURL('/');
  return page;
}

test('a plan is handed to a coding agent, and its page follows each task to a follow-up', async () => {
  const session = await approvedPlan({ codebase: 'library' });
  const page = await browser.signedIn(`${session.pages}/plan`);
  await says(page, 'TK-1', 'Ready');
  await says(page, 'TK-2', 'Blocked');
  const [{ directory, branch }] = (await client.get(`${session.project}/codebase`)).body.features;
  await page.getByText('Building with Spec Kit').click();
  await see(page, `export SPECIFY_FEATURE_DIRECTORY=${directory}`);
  await page.locator('.placement', { hasText: branch }).getByText('Pushed', { exact: true }).waitFor();

  await link(page, 'Hand it to a coding agent').click();
  await button(page, 'Make a token').click();
  await see(page, 'is shown only now');
  const [claudeCode, cursor] = await page.locator('.snippet pre').allTextContents();
  const { command, args, env } = JSON.parse(cursor).mcpServers.mutirao;
  expect([command, ...args]).toEqual(['mutirao', 'mcp', '--project', session.projectId, '--feature', '1']);
  expect(claudeCode).toBe(
    `claude mcp add mutirao -e MUTIRAO_URL=${client.url} -e MUTIRAO_TOKEN=${env.MUTIRAO_TOKEN} -- mutirao ${args.join(' ')}`,
  );
  await inspect(page, 'plan-handover');
  const agent = new Client(env.MUTIRAO_URL, env.MUTIRAO_TOKEN);
  await agent.post(`${session.project}/features`, { name: 'Not for agents' }).expect(403);

  // The browser's clock is an hour behind the server's, and the claim's end makes no event.
  await page.clock.setFixedTime(Date.now() - 3_600_000);
  await link(page, 'Tasks').click();
  const tasks = `${session.project}/tasks`;
  const { claimId } = (await agent.post(`${tasks}/claim`, { client: markup }).expect(200)).body;
  await see(page, `${markup} (for you) holds it until`);
  await expectCount(card(page, 'TK-1').getByRole('button'), 0);
  await inspect(page, 'plan-claimed');
  await agent.post(`${tasks}/TK-1/renew`, { claimId, leaseSeconds: 2 }).expect(200);
  await says(page, 'TK-1', 'Ready');

  await link(page, 'Ready 1').click();
  await button(page, 'Mark done').click();
  await page.getByLabel('Link to the pull request').fill('https://git.example.test/pulls/7');
  await page.getByLabel('Commit', { exact: true }).fill('0123abcdef');
  await inspect(page, 'plan-finish');
  await page.keyboard.press('Enter');
  await page.locator('article:focus', { hasText: '0123abc' }).waitFor();
  expect(await link(page, 'Pull request').getAttribute('href')).toBe('https://git.example.test/pulls/7');
  await says(page, 'TK-2', 'Ready');
  await see(page, '1 of 2 tasks done');

  await link(page, 'Tasks').click();
  for (const key of ['BR-1', 'BR-2'])
    await client
      .send('patch', `${session.project}/rules/${key}`, { baseVersion: 1, description: 'Otherwise.' })
      .expect(200);
  await see(page, 'has changed since it was approved');
  await says(page, 'TK-2', 'Outdated');
  const stories = ['ST-1', 'ST-2'].map((key) => ({ key, reconfirm: true }));
  Object.assign(session.lines, {
    criativo: [{ calls: [call('write_brief', {})] }],
    po: [{ calls: [call('write_backlog', { epics: [{ key: 'EP-1', stories }] })] }],
    'dev-lead': [{ calls: [call('propose_execution_plan', { summary: 'As before.', tasks: [] })] }],
  });
  await client.post(`${session.project}/changes`, {}).expect(201);
  await says(page, 'TK-3', 'Unapproved');
  await says(page, 'TK-1', 'Done');
  await card(page, 'TK-3')
    .locator('.related', { hasText: 'Follows up' })
    .getByRole('link', { name: 'TK-1' })
    .click();
  await page.locator('article:focus', { hasText: 'Followed up by' }).waitFor();
  await inspect(page, 'plan-follow-up');

  await link(page, /^Conversation/).click();
  await page
    .getByRole('article')
    .filter({ hasText: 'A change needs an update from Product owner' })
    .getByText('ST-1 and ST-2')
    .waitFor();
  await link(page, 'Audit trail').click();
  await link(page, 'Building').click();
  for (const line of [
    `${markup} (for you) claimed TK-1`,
    'You finished TK-1',
    `on the branch ${branch}, which was pushed`,
  ])
    await see(page, line);
  expect(await page.evaluate('window.ran')).toBeUndefined();
});

test('a coding agent asks, the team and a member answer, and a viewer only reads', async () => {
  const session = await approvedPlan();
  const ask = (question: object) =>
    client.post(`${session.project}/questions`, { client: 'claude-code', ...question }).expect(201);
  session.lines['dev-lead'] = [{ text: 'Seven **calendar** days.' }];
  await ask({ text: `Are they working days? ${markup}`, task: 'TK-1' });
  await session.idle();
  const { id } = (await ask({ text: 'Which colour is a late loan?', agent: 'ux-designer' })).body;

  const member = await invited('Second member', 'member', session);
  await member.goto(pageOf(session));
  const inquiry = member.getByRole('article').filter({ hasText: 'A coding agent asks Dev lead about TK-1' });
  await inquiry.getByText(`Are they working days? ${markup}`).waitFor();
  await expectCount(member.locator('.bubble', { hasText: 'working days' }), 0);
  await inspect(member, 'session-inquiry');

  await link(member, 'Plan 1 unanswered question').click();
  await link(member, /^Questions/).press('Enter');
  await member.locator('[aria-current]:focus', { hasText: 'Questions' }).waitFor();
  await see(member, 'Seven calendar days.');
  await member.getByLabel('Your answer').fill('Red.');
  await member.reload();
  await see(member, 'Waiting for a person');
  await inspect(member, 'plan-questions');
  await member.getByLabel('Your answer').press('Control+Enter');
  await expectCount(member.getByRole('img', { name: /unanswered/ }), 0);
  expect((await client.get(`${session.project}/questions/${id}`)).body.answers).toMatchObject([
    { text: 'Red.' },
  ]);

  const { name: owner } = (await client.get('/api/me')).body;
  const viewer = await invited('Only viewer', 'viewer', session, { locale: 'pt-BR' });
  await see(viewer, 'Projetos');
  for (const [path, text] of [
    [pageOf(session), `${owner}, para Criativo`],
    [`${session.pages}/plan`, 'Livre para ser assumida'],
    [`${session.pages}/plan/questions`, 'Second member'],
    [`${session.pages}/plan/agent`, 'Peça a um membro'],
    [`${session.pages}/features`, '0 de 2 tarefas concluídas'],
    [`${session.pages}/team`, 'de US$'],
    [`${session.pages}/audit`, 'Second member respondeu à pergunta'],
  ]) {
    await viewer.evaluate((path) => history.pushState(null, '', path), path);
    await viewer.locator('main').getByText(text).first().waitFor();
    const controls = await viewer
      .locator('button:visible, textarea, input:not([type=search])')
      .allTextContents();
    const writing = /^$|Enviar|Concluir|Complementar|token|Nova|Escolher|Salvar/;
    expect({ path, controls: controls.filter((name) => writing.test(name)) }).toEqual({ path, controls: [] });
  }
});

test('a dozen features are listed, switched by keyboard and added to, on a codebase', async () => {
  const session = await cast.play(client);
  await toPendingPlan(session);
  const names = [
    'Reservas e devoluções',
    `Late fees ${markup}`,
    ...Array.from({ length: 9 }, (_, week) => `Week ${week + 4}`),
  ];
  const ids = [];
  for (const name of names) ids.push((await client.post(`${session.project}/features`, { name })).body.id);

  const page = await browser.signedIn(`/projects/${session.projectId}`);
  await page.getByRole('heading', { name: 'Features' }).waitFor();
  await expectCount(page.getByRole('listitem'), 12);
  await page
    .getByRole('listitem')
    .first()
    .getByRole('link', { name: 'Review the plan from Dev lead' })
    .waitFor();
  await button(page, 'Choose a codebase').click();
  await button(page, 'Save').click();
  await see(page, 'Approved plans are pushed to origin.');
  await inspect(page, 'features');

  await link(page, 'Backlog').click();
  await button(page, /^Switch feature/).click();
  await page.getByLabel('Find a feature').waitFor();
  await inspect(page, 'feature-switch');
  await page.keyboard.type('devolucoes');
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/backlog?feature=${ids[0]}`);
  await see(page, 'No stories yet');
  await page.locator('button:focus', { hasText: names[0] }).waitFor();
  await expectCount(page.getByRole('img', { name: /waiting for you/ }), 0);
  await page.getByRole('img', { name: '2 waiting in other features' }).waitFor();

  await page.setViewportSize(phone);
  await button(page, 'Menu').click();
  await button(page, 'New feature').click();
  await see(page, 'It starts from the project’s rules, module map and decisions');
  await page.keyboard.type('Deposits\n');
  await page.getByRole('heading', { name: 'Deposits' }).waitFor();

  browser.tolerate(/status of 4\d\d/);
  for (const path of ['docs/absent.md', 'docs/deposits.md']) {
    await button(page, 'Add a file of the codebase').click();
    await page.getByLabel('Its path in library').fill(path);
    await page.keyboard.press('Enter');
  }
  await button(page, 'Send').click();
  await page.getByRole('alert').getByText('docs/absent.md').waitFor();
  await button(page, 'Remove docs/absent.md').click();
  await composer(page).press('Enter');
  await page.getByRole('log').getByText('Read this document and record the rules in it.').waitFor();
  await page
    .getByRole('log')
    .getByText(`at ${codebase.git('rev-parse', '--short=7', 'main')}`)
    .click();
  await see(page, 'Power tools need a deposit.');
  await inspect(page, 'session-document');
});
