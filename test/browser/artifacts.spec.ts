import type { Page } from 'playwright-core';
import { walkExample } from '#launcher';
import { ownerToken } from '../support/client.js';
import { obedientModel, projectWithEveryArtifact } from '../support/obedient-model.js';
import { useStack } from '../support/one-process.js';
import { expectCount, expectAccessible, phone, useBrowser } from './support.js';

const model = obedientModel();
const world = useStack({ script: model.script });
const { client } = world;
const browser = useBrowser(world);

const pages = ['brief', 'backlog', 'prototype', 'architecture', 'decisions', 'plan', 'team', 'audit'];
let example: string;

beforeAll(async () => {
  example = `/projects/${(await walkExample({ url: client.url, token: ownerToken }, () => undefined)).projectId}`;
});

const ownProject = async (options?: object) => {
  const session = await projectWithEveryArtifact(client, model, options);
  return { session, path: `/projects/${session.projectId}` };
};
const shows = (page: Page, text: string | RegExp) => page.locator('main').getByText(text).first().waitFor();
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
const query = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);
const frameOf = (page: Page) => page.locator('iframe').contentFrame();

/** As a link in the app would, without loading the client again. */
async function open(page: Page, path: string): Promise<void> {
  await page.locator('h1').waitFor();
  await page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)})`);
  await page.locator('main:has(h1):not(:has(.skeleton))').waitFor();
}

describe('every page is accessible in both themes', () => {
  const views = [
    ...pages.filter((name) => !['backlog', 'prototype', 'audit'].includes(name)),
    'audit?show=decisions',
    'backlog?item=ST-2',
    'prototype?journey=1',
    'backlog/versions/ST-1',
  ];

  it.each([
    ['on a desktop', {}],
    ['on a phone, in Portuguese', { viewport: phone, locale: 'pt-BR' }],
  ])('with the worked example, %s', async (_, options) => {
    const page = await browser.signedIn(undefined, options);
    for (const view of views) {
      await open(page, `${example}/${view}`);
      await shows(page, /^(Scripted|Roteirizado)$/);
      await expectAccessible(page);
    }
  });

  it('while empty, and once it has failed to load', async () => {
    const { projectId } = await client.newSession();
    const page = await browser.signedIn();
    for (const name of pages.slice(0, 6)) {
      await open(page, `/projects/${projectId}/${name}`);
      await shows(page, /^No \w+ yet$/);
    }
    await expectAccessible(page);

    browser.tolerate(/ERR_FAILED/);
    await page.route('**/artifacts?*', (route) => route.abort());
    await page.reload();
    await shows(page, 'This could not be loaded');
    await expectAccessible(page);
    await page.unrouteAll();
    await press(page, 'Try again');
    await shows(page, 'No plan yet');
  });
});

describe('the prototype', () => {
  it('is clicked through, with the annotations, the comment box, the address and Back in step', async () => {
    const page = await browser.signedIn(`${example}/prototype`);
    await page.getByLabel('Comment on “Pick a service”').fill('Half a thought');
    await frameOf(page).getByRole('link', { name: 'Choose a day' }).press('Enter');
    await page
      .getByRole('region', { name: 'Annotations' })
      .getByRole('heading', { name: 'Choose a day' })
      .waitFor();
    expect(await page.getByLabel('Comment on “Choose a day”').inputValue()).toBe('');
    expect(query(page)).toEqual({ screen: 'choose-day' });

    await page.reload();
    await frameOf(page).locator('#choose-day').waitFor();
    await page.goBack();
    await frameOf(page).locator('#book').waitFor();
    expect(await page.getByLabel('Comment on “Pick a service”').inputValue()).toBe('Half a thought');
  });

  it('is followed by its location, in a browser that tells of no click', async () => {
    const page = await browser.signedIn();
    await open(page, `${example}/prototype`);
    await page.evaluate('frames[0].location.hash = "ready"');
    await page.waitForURL(/screen=ready/);
    await frameOf(page).locator('#ready').waitFor();
  });

  it('is laid out at the width chosen, in the theme chosen', async () => {
    const page = await browser.signedIn();
    await page.evaluate(`localStorage['mutirao.preferences'] = '{"state":{"theme":"dark"},"version":0}'`);
    await page.goto(`${example}/prototype`);
    await frameOf(page).locator('#book').waitFor();
    expect(await page.evaluate('frames[0].innerWidth')).toBe(390);
    await page.getByRole('link', { name: 'Desktop' }).click();
    await page.waitForFunction('frames[0].innerWidth === 1024');
    await frameOf(page).locator('html[data-theme="dark"]').waitFor();
  });

  it('is walked as a journey, by its buttons or by its screens', async () => {
    const page = await browser.signedIn(`${example}/prototype`);
    await press(page, /^Book a drop-off/);
    await frameOf(page).getByRole('link', { name: 'Choose a day' }).click();
    await shows(page, 'Step 2 of 3');

    await page.getByLabel('Screen', { exact: true }).selectOption('ready');
    await press(page, 'Back to the step');
    await page.keyboard.press('Enter');
    await frameOf(page).locator('#booked').waitFor();
    expect(query(page)).toEqual({ journey: '1', step: '3' });
    await press(page, 'Finish');
    expect(query(page)).toEqual({ screen: 'booked' });
  });
});

describe('versions', () => {
  it('arrive live, and are compared', async () => {
    const { session, path } = await ownProject();
    const page = await browser.signedIn(`${path}/brief`);
    await shows(page, 'Power tools need a deposit.');
    await model.have(session, 'criativo', {
      record_rules: { rules: [{ key: 'BR-2', description: 'Power tools need an identity card.' }] },
    });
    await page.getByRole('link', { name: 'v2: versions of BR-2' }).click();
    expect(await page.locator('del').textContent()).toBe('a deposit');
    expect(await page.locator('ins').textContent()).toBe('an identity card');

    await page.getByLabel('From').selectOption('2');
    await shows(page, 'These versions say the same');
    expect(query(page)).toEqual({ from: '2', to: '2' });

    const telas = [{ id: 'loan', html: '<h1>Due in ten days</h1><a href="#shelf">Back</a>' }];
    await model.have(session, 'ux-designer', { propose_prototype: { prototipo: { telas } } });
    await open(page, `${path}/prototype/versions/PROTOTYPE-1`);
    await page.getByText('See both screens').click();
    await page.getByTitle('Loan, Version 1').contentFrame().getByText('Due in seven days').waitFor();
    await page.getByTitle('Loan, Version 2').contentFrame().getByText('Due in ten days').waitFor();
  });
});

describe('a comment', () => {
  it('reaches its agent, or waits in a handoff when that agent is active nowhere', async () => {
    const { session, path } = await ownProject();
    const page = await browser.signedIn(`${path}/prototype?screen=loan`);
    await page.getByLabel('Comment on “Loan”').fill('Show the date.');
    await page.keyboard.press('Control+Enter');
    await shows(page, 'Sent to UX designer.');
    expect(await page.getByLabel('Comment on “Loan”').inputValue()).toBe('');
    await session.event(
      'transcript.appended',
      ({ payload }) =>
        payload.agent === 'ux-designer' && /screen loan.*Show the date/.test(JSON.stringify(payload)),
    );

    await session.post('close').expect(200);
    await open(page, `${path}/backlog`);
    await press(page, /Borrow a tool/);
    await page.getByLabel('Comment on ST-1').fill('Split this.');
    await press(page, 'Send');
    await shows(page, 'your comment waits in a handoff');
    await page.getByRole('link', { name: 'Review the handoff' }).click();
    await shows(page, 'Split this.');
  });

  it('is kept when it is refused', async () => {
    browser.tolerate(/409/);
    const page = await browser.signedIn(`${example}/backlog?item=ST-1`);
    await page.getByLabel('Comment on ST-1').fill('My own words');
    await press(page, 'Send');
    await page.getByRole('alert').getByText('follows its script').waitFor();
    expect(await page.getByLabel('Comment on ST-1').inputValue()).toBe('My own words');
  });
});

it('edits the budget, and the audit trail says so', async () => {
  const page = await browser.signedIn(`${example}/team`);
  await page.getByLabel('Budget').fill('25.5');
  await page.keyboard.press('Enter');
  await shows(page, 'Budget saved.');
  await shows(page, 'of $25.50');

  await open(page, `${example}/audit?show=decisions`);
  await shows(page, 'You set the budget to $25.50');
  await shows(page, /^The handoff to Product owner was accepted implicitly, by your click at \d\d:\d\d$/);
});

it('draws a long list a page at a time, and finds any item in it', async () => {
  const session = await client.newSession();
  for (const batch of [0, 1, 2]) {
    const rule = (_, index: number) => ({
      title: `Regra nº ${batch * 50 + index + 1}`,
      description: 'Empréstimo.',
    });
    await model.have(session, 'criativo', { record_rules: { rules: Array.from({ length: 50 }, rule) } });
  }
  const page = await browser.signedIn(`/projects/${session.projectId}/brief?item=BR-140`);
  await page.locator('li:focus', { hasText: 'BR-140' }).waitFor();
  await shows(page, '101–150 of 150');
  await page.getByRole('searchbox').pressSequentially('emprestimo BR-77');
  expect(await page.getByRole('heading', { level: 3 }).allTextContents()).toEqual(['Regra nº 77']);
});

it('shows markup in names and artifacts as text, and removes it from screens', async () => {
  const mark = '<img src=x onerror="top.ran=1"><script>top.ran=1</script>';
  const { path } = await ownProject({ mark });
  const page = await browser.signedIn();
  for (const view of [...pages.filter((name) => name !== 'team'), 'plan/versions/PLAN-1']) {
    await open(page, `${path}/${view}`);
    await page.locator('main :is(p, h2, h3, ins)', { hasText: mark }).first().waitFor();
    await expectCount(page.locator('body :is(img, script)'), 0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
  }

  await open(page, `${path}/architecture`);
  expect(await page.locator('.diagram').textContent()).toContain('<img');
  await open(page, `${path}/prototype`);
  await expectCount(frameOf(page).locator('img, script, [onerror]'), 0);
  expect(await page.locator('iframe').getAttribute('sandbox')).toBe('allow-same-origin');
});
