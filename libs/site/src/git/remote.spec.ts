import { failure, Folder, openSite, repositoryOf } from '../../../../test/support/git-site.js';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import type { Workspace } from './index.js';

const change = (work: Workspace) => work.write('new.html', 'new');

async function siteWithRemote() {
  const [person, bare] = [repositoryOf({ 'a.html': 'a' }), new Folder()];
  bare.git('clone', '--bare', person.root, '.');
  person.git('remote', 'add', 'origin', relative(person.root, bare.root));
  return { bare, ...(await openSite(person, { remote: 'origin' })) };
}

it("pushes one commit, without the person's unpushed ones, and leaves their repository alone", async () => {
  const { person, bare, repository, task } = await siteWithRemote();
  person.commit({ 'draft.html': 'unpushed' });
  const refs = person.git('show-ref');
  const commit = await task(change);
  expect([await repository.land(commit), await repository.land(commit)]).toEqual(['landed', 'landed']);
  expect(bare.git('ls-tree', '--name-only', 'main')).toBe('a.html\nnew.html');
  expect([person.git('show-ref'), person.git('status', '-s')]).toEqual([refs, '']);
});

it('reports a remote that moved on, or was wound back', async () => {
  const { person, bare, repository, task } = await siteWithRemote();
  const early = await task(change);
  person.commit({ 'a.html': 'b' });
  person.git('push', 'origin', 'main');
  expect(await repository.land(early)).toBe('moved');
  const late = await task(change);
  bare.git('update-ref', 'refs/heads/main', 'main^');
  expect(await repository.land(late)).toBe('moved');
});

it("passes on the remote's refusal", async () => {
  const { bare, repository, task } = await siteWithRemote();
  bare.write({ 'hooks/pre-receive': { script: 'echo protected; exit 1' } });
  await expect(repository.land(await task(change))).rejects.toMatchObject({
    reason: 'publish_failed',
    log: expect.stringContaining('protected'),
  });
});

it('pushes a review branch again, but never over another commit', async () => {
  const { bare, repository, task } = await siteWithRemote();
  const commit = await task(change);
  await repository.pushBranch(commit, 'review/1');
  await repository.pushBranch(commit, 'review/1');
  const other = await task((work) => work.delete('a.html'));
  await expect(repository.pushBranch(other, 'review/1')).rejects.toMatchObject(failure('publish_failed'));
  expect(bare.git('rev-parse', 'review/1')).toBe(commit);
});

describe('over HTTP', () => {
  async function failedTip(listener: RequestListener, user: string, helper?: string, timeoutMs?: number) {
    const server = createServer(listener).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const person = repositoryOf({ 'a.html': 'a' });
    person.git('config', 'http.proxy', '');
    if (helper) person.git('config', 'credential.helper', helper);
    const remote = `http://${user}127.0.0.1:${(server.address() as AddressInfo).port}/site.git`;
    const { repository } = await openSite(person, { remote }, timeoutMs);
    const error = await repository.tip().catch((thrown) => thrown);
    server.close().closeAllConnections();
    expect(error.reason).toBe('remote_unreachable');
    return `${error.message} ${error.log}`;
  }
  const seen: unknown[] = [];
  const askToSignIn: RequestListener = (request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(401, { 'www-authenticate': 'Basic realm="site"' }).end();
  };

  it.each(['ana:s3cret@', 's3cret@'])('neither prompts nor repeats %s', async (user) => {
    expect(await failedTip(askToSignIn, user)).not.toContain('s3cret');
  });

  it("uses the repository's credential helper", async () => {
    await failedTip(askToSignIn, '', '!f() { echo username=ana; echo password=helped; }; f');
    expect(seen).toContain(`Basic ${btoa('ana:helped')}`);
  });

  it('gives up on a server that never answers', async () => {
    expect(await failedTip(() => undefined, '', undefined, 300)).toContain('No answer');
  });
});
