import type { Page } from 'playwright-core';
import { Client } from '../support/client.js';
import { colleague } from '../support/colleagues.js';
import { useStack } from '../support/one-process.js';
import { button, inspect, pageOf, say, see } from './inspect.js';
import { expectCount, useBrowser } from './support.js';

const world = useStack({ script: () => ({ text: 'Tell me more.' }) });
const browser = useBrowser(world);

const dialog = (page: Page) => page.getByRole('dialog');
const actionOf = (page: Page, who: string, name: string) =>
  page.getByRole('group', { name: who }).getByRole('button', { name });

test('an owner invites a colleague, who sees only their project and is revoked while watching it', async () => {
  browser.tolerate(/status of 40[14]|ERR_INCOMPLETE_CHUNKED_ENCODING/);
  const shared = await world.client.newSession({ name: 'Tool library' });
  const hidden = await world.client.newSession({ name: 'Payroll' });
  const owner = await browser.signedIn('/', { permissions: ['clipboard-read'] });
  await owner.getByRole('link', { name: 'People' }).click();
  await button(owner, 'Invite someone').click();
  await owner.getByLabel('Name').fill('New <b>colleague</b>');
  await owner.getByLabel('Tool library').check();
  await inspect(owner, 'people-invite');
  await button(owner, 'Create the invitation').click();
  await button(owner, 'Copy').click();
  const link = await owner.evaluate<string>('navigator.clipboard.readText()');
  await inspect(owner, 'people-link');
  await button(owner, 'Close').click();

  const guest = await browser.signedOut();
  await guest.goto(link);
  await see(guest, 'Owner has invited you');
  await inspect(guest, 'join');
  await guest.reload();
  await button(guest, 'Join as New <b>colleague</b>').click();
  await see(guest, 'Tool library');
  await expectCount(guest.getByText(/Payroll|New project|People/), 0);
  await guest.goto(pageOf(hidden));
  await see(guest, 'There is nothing at this address');
  await guest.goto(pageOf(shared));
  await say(guest, 'Neighbours could share tools.');
  await see(guest, 'Tell me more.');

  await actionOf(owner, 'New <b>colleague</b>', 'Revoke').click();
  await dialog(owner).getByRole('button', { name: 'Revoke' }).click();
  await see(guest, 'Sign in with a link');
  await expectCount(guest.getByText('Neighbours could share tools.'), 0);
  await owner.getByRole('heading', { name: 'Revoked' }).waitFor();
  await guest.goto(link);
  await see(guest, 'That link no longer works');
});

test("a viewer, in Portuguese, has no button that would be refused, and makes a coding agent's token", async () => {
  browser.tolerate(/status of 401/);
  const { projectId, project } = await world.client.newSession({ name: 'Feira do bairro' });
  const { id } = await colleague(
    world.client,
    'viewer',
    { projects: [projectId], sites: ['example'] },
    'Visitante',
  );
  await world.client.post('/api/invitations', { name: 'Outra pessoa', role: 'owner' }).expect(201);
  const viewer = await browser.signedOut({ locale: 'pt-BR' });
  await viewer.goto((await world.client.post(`/api/people/${id}/link`)).body.link);
  await button(viewer, 'Entrar como Visitante').click();
  await see(viewer, 'Feira do bairro');
  await expectCount(viewer.getByRole('button'), 0);
  await viewer.goto('/sites/example');
  await viewer.locator('#queue').waitFor();
  await expectCount(viewer.getByRole('button'), 0);
  expect((await viewer.context().cookies()).map(({ name }) => name)).not.toContain('mutirao_console');

  await viewer.getByRole('link', { name: 'Configurações' }).click();
  await button(viewer, 'Novo token').click();
  await viewer.getByLabel('Nome').fill('Notebook');
  await viewer.getByLabel('Ele pode').selectOption(projectId);
  await button(viewer, 'Criar o token').click();
  const agent = new Client(
    world.client.url,
    await viewer.getByRole('textbox', { name: 'Token', exact: true }).inputValue(),
  );
  await button(viewer, 'Fechar').click();
  await see(viewer, 'Agente de código em Feira do bairro');
  await inspect(viewer, 'tokens-pt');
  await agent.get(project).expect(200);

  const owner = await browser.signedIn('/people', { locale: 'pt-BR' });
  await actionOf(owner, 'Visitante', 'Editar').click();
  await owner.getByRole('radio', { name: 'Membro' }).check();
  await button(owner, 'Salvar').click();
  await expectCount(dialog(owner), 0);
  await inspect(owner, 'people-pt');
  await actionOf(owner, 'Notebook', 'Revogar').click();
  await dialog(owner).getByRole('button', { name: 'Revogar' }).click();
  await expectCount(owner.getByText('Notebook'), 0);
  await agent.get(project).expect(401);
  await see(viewer, 'Você é Visitante · Membro');
});
