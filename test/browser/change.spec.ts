import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { walkExample } from '#launcher';
import type { Reply } from '#scripted-model';
import { eventually, ownerToken, type SessionClient } from '../support/client.js';
import { Folder, repositoryOf } from '../support/git-site.js';
import { obedientModel, projectWithEveryArtifact } from '../support/obedient-model.js';
import { useStack } from '../support/one-process.js';
import * as product from '../support/small-product.js';
import { button, inspect, pageOf, say, screenshotPath, see } from './inspect.js';
import { expectCount, phone, useBrowser } from './support.js';

const [codebase, remote] = [repositoryOf({ 'README.md': 'Tools' }), new Folder()];
remote.git('init', '--quiet', '--bare');
codebase.git('remote', 'add', 'origin', remote.root);
const codebases = { library: { path: codebase.root, branch: 'main', remote: 'origin' } };

const model = obedientModel();
/** Answers that come before the obedient ones, each for the next agent with that tool. */
const interjections = new Map<string, Reply | Promise<Reply>>();
const world = useStack({
  prepare: (folder) => writeFile(join(folder, 'mutirao.config.json'), JSON.stringify({ codebases })),
  script(request) {
    const tool = request.toolNames.find((name) => interjections.has(name));
    const reply = interjections.get(tool);
    interjections.delete(tool);
    return reply ?? model.script(request);
  },
});
const { client } = world;
const browser = useBrowser(world);

const dialog = (page: Page) => page.getByRole('dialog');
const notice = (page: Page) => page.getByRole('region', { name: 'Change', exact: true });
const press = (within: Page | Locator, name: string | RegExp) => button(within as Page, name).click();
const follow = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('link', { name }).first().click();
const says = (within: Locator, text: string | RegExp) => within.getByText(text).first().waitFor();
const titles = (page: Page, light: string) =>
  page.locator(`li[data-light=${light}] .trace-item-title`).allTextContents();
const pageAt = ({ projectId }: SessionClient, name: string) => `/projects/${projectId}/${name}`;
const ruleOf = async (session: SessionClient, key: string) =>
  (await session.artifacts()).rules.find((rule) => rule.key === key);

async function save(page: Page, name = 'Save'): Promise<void> {
  await press(dialog(page), name);
  await expectCount(dialog(page), 0);
}

const updates = (days: string) => ({
  criativo: { write_brief: { title: 'Tool library', summary: `Neighbours share tools for ${days} days.` } },
  ux: {
    propose_prototype: {
      prototipo: { telas: [{ id: 'loan', html: `<h1>Due in ${days} days</h1><a href="#shelf">Back</a>` }] },
    },
  },
  po: {
    write_backlog: {
      epics: [
        {
          key: 'EP-1',
          stories: [
            {
              key: 'ST-1',
              rules: ['BR-1', 'BR-2'],
              screens: ['shelf', 'loan'],
              criteria: [{ given: 'a free tool', when: 'I borrow it', then: `it is mine for ${days} days` }],
            },
          ],
        },
      ],
    },
  },
  architect: { create_module_map: { modules: [{ name: 'loans', reconfirm: true }] } },
  lead: {
    propose_execution_plan: {
      summary: 'One wave.',
      tasks: [{ id: 'a', key: 'TK-1', description: `Loans of ${days} days.` }],
    },
  },
});
const lineUpUpdates = (days: string) => Object.values(updates(days)).forEach(model.lineUp);

test('a founder changes her mind twice, brings back the first change, and prints the pack', async () => {
  const session = await projectWithEveryArtifact(client, model);
  const page = await browser.signedIn(pageOf(session));

  const longer = {
    key: 'BR-1',
    description: 'A loan lasts fourteen days.',
    quote: 'a loan should last fourteen days',
  };
  model.lineUp({ record_rules: { rules: [longer] } });
  await page.getByLabel('Recipient').selectOption('criativo');
  await say(page, 'On second thought, a loan should last fourteen days.');
  await press(page.getByRole('region', { name: 'A plan waits for your approval' }), 'Review');
  await see(page, 'This plan is stale: BR-1 changed after it was made.');
  expect(await button(page, 'Approve the plan').isDisabled()).toBe(true);
  await says(notice(page), /^Waiting for an update: the brief, screen loan, ST-1/);
  await inspect(page, 'change-pending');

  await follow(page.getByRole('navigation'), 'Trace');
  await follow(page, /^Stale 3$/);
  await follow(page.getByRole('region', { name: 'Stories' }), /Borrow a tool/);
  await see(page, 'It was made before a change to BR-1.');
  expect(await titles(page, 'why')).toEqual(['“a loan should last fourteen days”', 'Loan length']);
  expect(await titles(page, 'rests')).toEqual(['loans', 'Build loans']);
  expect(new URL(page.url()).search).toBe('?show=stale&item=ST-1');
  await inspect(page, 'trace-stale');

  lineUpUpdates('fourteen');
  let letGo: (reply: Reply) => void;
  interjections.set('write_backlog', new Promise((resolve) => (letGo = resolve)));
  await press(notice(page), 'Details');
  await says(dialog(page), 'Borrow a tool');
  await inspect(page, 'change-details');
  await press(dialog(page), 'Apply this change');
  await says(dialog(page), 'Product owner is updating its work.');
  await says(dialog(page), 'Criativo has finished.');
  await inspect(page, 'change-progress');
  letGo({ calls: [product.call('read_items', { keys: ['BR-1'] })] });
  await says(dialog(page), 'Nothing is left stale.');
  await says(dialog(page).getByRole('article').filter({ hasText: 'TK-1' }).locator('ins'), 'fourteen');
  const story = dialog(page).getByRole('article').filter({ hasText: 'ST-1 Borrow a tool' });
  expect(await story.locator('del').allTextContents()).toEqual(['seven']);
  await inspect(page, 'change-difference');
  await follow(dialog(page), 'Review the plan');
  await page.waitForURL(/sessions/);
  await press(page, 'Approve the plan');
  await see(page, 'The delivery pack is committed');

  await page.locator('summary', { hasText: 'Loan length' }).click();
  await press(page, 'Edit BR-1');
  await dialog(page).getByLabel('Description').fill('A loan lasts ten days.');
  await says(dialog(page), '3 would go stale · 2 would be at risk');
  await says(dialog(page).getByRole('region', { name: 'What this touches' }), 'Borrow a tool');
  expect((await ruleOf(session, 'BR-1')).version).toBe(2);
  await inspect(page, 'edit-rule');
  await save(page);
  await page.locator('[aria-label="Edit BR-1"]:focus').waitFor();

  lineUpUpdates('ten');
  await press(notice(page), 'Apply this change');
  await page.getByText('Since version 2, which was approved').click();
  await says(page.locator('.since-accepted ins'), 'ten');
  await says(notice(page), 'The plan waits for your approval.');
  await inspect(page, 'change-done');
  await press(notice(page), 'Dismiss');

  await follow(page.getByRole('navigation'), 'Brief');
  await follow(page, 'v3: versions of BR-1');
  await press(page, 'Bring back version 2');
  await says(dialog(page), '3 would go stale');
  await inspect(page, 'bring-back');
  await save(page, 'Bring back');
  expect(await ruleOf(session, 'BR-1')).toMatchObject({ ...longer, version: 4, source: 'stated' });
  lineUpUpdates('fourteen');
  await press(notice(page), 'Apply this change');
  await says(notice(page), 'The plan waits for your approval.');

  await follow(page.getByRole('navigation'), 'Trace');
  await press(page, 'Changes');
  await dialog(page).getByRole('combobox').selectOption({ index: 2 });
  await says(dialog(page).locator('del'), 'seven');
  await press(dialog(page), 'Close');
  await press(page, 'Export');
  await inspect(page, 'exports');
  const downloads = await dialog(page).locator('a[download]').all();
  expect(downloads).toHaveLength(6);
  for (const link of downloads) await client.get(await link.getAttribute('href')).expect(200);
  const [pack] = await Promise.all([page.waitForEvent('popup'), follow(dialog(page), /Printable pack/)]);
  await pack.waitForLoadState();
  const printed = execFileSync('pdftotext', ['-', '-'], {
    input: await pack.pdf({ path: screenshotPath('pack.pdf') }),
    encoding: 'utf8',
  }).replace(/\s+/g, ' ');
  expect(printed).toContain('A loan lasts fourteen days.');
  expect(printed).toContain('it is mine for fourteen days');
  expect(printed).not.toMatch(/\b(seven|ten) days/);
}, 120_000);

test('what is typed outlasts a newer version, Escape and a reload, and leaves other fields alone', async () => {
  browser.tolerate(/409/);
  const session = await projectWithEveryArtifact(client, model);
  const page = await browser.signedIn();
  // With no stream, only the refusal can tell of the newer version.
  await page.route('**/stream*', () => undefined);
  await page.goto(pageAt(session, 'backlog?item=ST-1'));
  await press(page, 'Edit ST-1');
  await dialog(page).getByLabel('Then').fill('it is mine until Sunday');
  await dialog(page).getByLabel('BR-2 Deposits').check();
  await page.keyboard.press('Escape');
  await page.waitForURL(({ searchParams }) => !searchParams.has('edit'));
  await page.reload();
  await press(page, 'Edit ST-1');
  await says(dialog(page), '2 would go stale');

  const theirs = { description: 'A member takes a tool home.', priority: 3 };
  await client.send('patch', `${session.project}/stories/ST-1`, { baseVersion: 1, ...theirs }).expect(200);
  await press(dialog(page), 'Save');
  await says(dialog(page).getByRole('alert').locator('ins'), 'takes');
  await inspect(page, 'edit-conflict');
  await press(dialog(page), 'Go on with my edit');
  await save(page);
  expect((await session.artifacts()).stories).toMatchObject([
    { ...theirs, version: 3, rules: ['BR-1', 'BR-2'], criteria: [{ then: 'it is mine until Sunday' }] },
  ]);

  await press(page, 'Withdraw ST-1');
  await says(dialog(page), 'would be uncovered');
  await save(page, 'Withdraw');
  await follow(page, 'Withdrawn 1');
  await press(page, /Borrow a tool/);
  await press(page, 'Bring back ST-1');
  await save(page, 'Bring back');
  expect((await session.artifacts()).stories).toMatchObject([{ ...theirs, version: 5 }]);
});

test('assumptions are settled in one click, in Portuguese on a phone', async () => {
  const session = await client.newSession();
  await model.have(session, 'criativo', {
    record_rules: { rules: ['Caução', 'Multa'].map((title) => product.rule(title)) },
  });
  const page = await browser.signedIn(`${pageOf(session)}?pane=rules`, { viewport: phone, locale: 'pt-BR' });
  await press(page, 'Confirmar BR-1');
  await see(page, 'Confirmada');
  await inspect(page, 'assumptions');
  await press(page, 'Descartar BR-2');
  await follow(page, '1 retirada');
  await press(page, 'Trazer de volta BR-2');
  await save(page, 'Trazer de volta');
  expect((await session.artifacts()).rules.map(({ source }) => source)).toEqual(['confirmed', 'assumed']);
  await page.goto(pageAt(session, 'trace'));
  await see(page, 'Selecione um item');
  await inspect(page, 'trace-pt');
});

test('a change that cannot move by itself shows the way forward', async () => {
  const session = await projectWithEveryArtifact(client, model);
  const page = await browser.signedIn(pageAt(session, 'brief'));
  await press(page, 'Drop BR-2');
  await says(dialog(page), '1 would go stale');
  await save(page, 'Withdraw');

  await session.post('close').expect(200);
  interjections.set('write_brief', { fault: 'invalid_request' });
  await press(notice(page), 'Apply this change');
  await says(notice(page), 'Criativo was interrupted');
  await says(notice(page), 'The change is on hold');
  await inspect(page, 'change-interrupted');
  model.lineUp(updates('seven').criativo);
  await press(notice(page), 'Retry');

  await follow(notice(page), 'Review the handoff');
  const card = page.getByRole('region', { name: 'Handoff to Product owner' });
  await says(card, /waits for Product owner to update: screen shelf and screen loan/);
  await inspect(page, 'change-handoff');
  model.lineUp({
    ask_questions: { questions: [{ id: 'shelf', label: 'Is the shelf needed?', type: 'text' }] },
  });
  await press(card, 'Accept');
  await follow(page.getByRole('navigation'), 'Trace');
  await follow(notice(page), 'Answer the questions');
  await page.getByLabel('Is the shelf needed?').waitFor();
});

test('a story is said to still hold from the trace, by keyboard', async () => {
  const session = await projectWithEveryArtifact(client, model);
  await client
    .send('patch', `${session.project}/rules/BR-1`, { baseVersion: 1, description: 'A week.' })
    .expect(200);
  const page = await browser.signedIn(pageAt(session, 'trace'));
  await page.getByRole('link', { name: /Loan length/ }).focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await button(page, 'Still holds').press('Enter');
  await page.getByRole('link', { name: 'Stale 2' }).waitFor();
  await page.getByRole('link', { name: 'ST-1 Borrow a tool' }).press('Escape');
  await eventually(() => !page.url().includes('item='));
});

test('a rule names its document, and a plan its codebase and remote', async () => {
  const session = await projectWithEveryArtifact(client, model);
  await client.send('put', `${session.project}/codebase`, { codebase: 'library' }).expect(200);
  model.lineUp({ record_rules: { rules: [product.rule('Ladders', { quote: 'Ladders stay indoors' })] } });
  const documents = [{ name: 'house-rules.md', text: '# House rules\n\nLadders stay indoors.' }];
  await session.post('agents/criativo/messages', { text: 'Read this.', documents }).expect(202);
  await session.idle();
  await model.have(session, 'dev-lead', updates('seven').lead);

  const page = await browser.signedIn(pageOf(session));
  await page.locator('summary', { hasText: 'Ladders' }).getByText('Imported').click();
  await see(page, 'house-rules.md, line 3');
  expect(await page.locator('.plan-card-destination > *').allTextContents()).toEqual([
    'Codebase',
    'library',
    'Push to',
    expect.stringContaining('origin'),
  ]);
  await inspect(page, 'plan-destination');
  await follow(page, 'Trace of BR-4');
  await page.getByRole('region', { name: 'Selected item' }).waitFor();
  expect(await titles(page, 'why')).toEqual(['house-rules.md']);
});

test('a viewer sees what a change touches, and no button that would be refused', async () => {
  const session = await projectWithEveryArtifact(client, model);
  await client
    .send('patch', `${session.project}/rules/BR-1`, { baseVersion: 1, description: 'A week.' })
    .expect(200);
  const grants = { projects: [session.projectId], sites: [] };
  const { link } = (
    await client.post('/api/invitations', { name: 'A viewer', role: 'viewer', grants }).expect(201)
  ).body;
  browser.tolerate(/401/);
  const page = await browser.signedOut();
  await page.goto(link);
  await page.getByRole('button').click();
  await see(page, 'Tool library');

  for (const [path, sign] of [
    [pageOf(session), 'This plan is stale'],
    [pageAt(session, 'backlog?item=ST-1&edit=ST-1'), 'It was made before'],
    [pageAt(session, 'prototype?screen=loan'), 'It was made before a change to BR-1.'],
  ]) {
    await page.goto(path);
    await see(page, sign);
    await says(notice(page), 'Waiting for an update');
    expect(
      await button(
        page,
        /^(Apply|Approve|Accept|Confirm|Drop|Edit|Withdraw|Still holds|Save|I'm ready)/,
      ).allTextContents(),
    ).toEqual([]);
  }
});

test('the worked example says that it will not save, and still shows what an edit would touch', async () => {
  const { projectId } = await walkExample({ url: client.url, token: ownerToken }, () => undefined);
  const page = await browser.signedIn(`/projects/${projectId}/trace`);
  await see(page, 'Select any item');
  await inspect(page, 'trace');
  await follow(page.getByRole('region', { name: 'Rules' }), /^BR-1 /);
  await inspect(page, 'trace-selected');
  await press(page, 'Edit BR-1');
  await says(dialog(page), 'it will not be saved');
  await dialog(page).getByLabel('Description').fill('Something else.');
  await says(dialog(page), /would go stale/);
  expect(await button(page, 'Save').getAttribute('aria-disabled')).toBe('true');
});
