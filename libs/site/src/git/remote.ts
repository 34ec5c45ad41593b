import { SiteFailure } from '../site-failure.js';
import type { Git, Setting } from './git.js';
import type { LocalRepository } from './local-repository.js';
import type { ObjectStore } from './object-store.js';
import type { Unstoppable } from './unstoppable.js';

const ALIAS = 'mutirao-remote';
const CONNECTION_SETTING = /^(credential|http|url|ssh|protocol)\.|^core\.(sshcommand|gitproxy)$/;
const REMOTE_SETTINGS = ['url', 'pushurl', 'proxy', 'proxyauthmethod', 'uploadpack', 'receivepack'];
const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
const PUSH = `git push --quiet --no-follow-tags --no-signed --recurse-submodules=no ${ALIAS} "$1"`;

export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)\S*@/g, '$1').replace(/(:\/\/[^\s?]*)\?[^\s'"]*/g, '$1');
}

/** A remote, reached from the private repository in the way the person's own would reach it. */
export class Remote {
  private readonly label: string;

  constructor(
    private readonly nameOrUrl: string,
    private readonly local: LocalRepository,
    private readonly store: ObjectStore,
    private readonly unstoppable: Unstoppable,
    private readonly timeoutMs: number,
  ) {
    this.label = withoutCredentials(nameOrUrl);
  }

  async fetch(branch: string): Promise<string> {
    const wanted = { source: ALIAS, revision: `refs/heads/${branch}`, slot: 'remote' };
    const { commit, stderr } = await this.store.fetch(await this.connection(), wanted, this.timeoutMs);
    if (commit) return commit;
    const log = withoutCredentials(stderr);
    if (log.includes("couldn't find remote ref")) {
      const remedy = "Push it once, or correct the site's branch.";
      throw new SiteFailure('no_commit', `${this.label} has no branch ${branch}. ${remedy}`, log);
    }
    throw this.fetchFailure(log);
  }

  /** The commit of each branch. */
  async fetchBranches(): Promise<Map<string, string>> {
    const wanted = { source: ALIAS, revision: 'refs/heads/*', slot: 'branches/*' };
    // A store that borrows from a partial clone has to ask for the files that new ones are sent as changes to.
    const git = (await this.connection()).with({}, [[`remote.${ALIAS}.promisor`, 'true']]);
    const { code, stderr } = await this.store.fetch(git, wanted, this.timeoutMs);
    if (code !== 0) throw this.fetchFailure(withoutCredentials(stderr));
    return this.store.refsUnder('refs/fetched/branches');
  }

  async push(commit: string, branch: string): Promise<void> {
    const refspec = `${commit}:refs/heads/${branch}`;
    const { ok, log } = await this.unstoppable.run(await this.connection(), PUSH, [refspec], this.timeoutMs);
    if (!ok) throw this.pushFailure(branch, log);
  }

  async land(commit: string, branch: string): Promise<'landed' | 'moved'> {
    const parent = await this.store.parentOf(commit);
    const outcome = async () => {
      const tip = await this.fetch(branch).catch((error: unknown) => {
        throw error instanceof SiteFailure ? this.pushFailure(branch, error.log) : error;
      });
      if (tip === parent) return undefined;
      return (await this.store.contains(tip, commit)) ? 'landed' : 'moved';
    };
    // A branch that was wound back would accept the push, and with it the commits that it dropped.
    const known = await outcome();
    if (known) return known;
    try {
      await this.push(commit, branch);
      return 'landed';
    } catch (error) {
      const meanwhile = await outcome();
      if (meanwhile) return meanwhile;
      throw error;
    }
  }

  private fetchFailure(log: string): SiteFailure {
    const remedy = 'Check the network, and that `git fetch` works there without asking for a password.';
    return new SiteFailure('remote_unreachable', `The remote ${this.label} cannot be read. ${remedy}`, log);
  }

  private pushFailure(branch: string, log = ''): SiteFailure {
    const remedy = 'Check that you can push to that branch without a password prompt, then retry.';
    const message = `The push to ${branch} at ${this.label} failed. ${remedy}`;
    return new SiteFailure('publish_failed', message, withoutCredentials(log));
  }

  private async connection(): Promise<Git> {
    // In the person's folder, where a relative URL starts from.
    const git = this.store.transport(this.local.root);
    const [theirs, shared] = await Promise.all([this.local.git.configuration(), git.configuration()]);
    const missing = theirs.filter(
      ([key, value]) => CONNECTION_SETTING.test(key) && !shared.some(([k, v]) => k === key && v === value),
    );
    const named = REMOTE_SETTINGS.flatMap((name) =>
      theirs
        .filter(([key]) => key === `remote.${this.nameOrUrl}.${name}`)
        .map(([, value]): Setting => [`remote.${ALIAS}.${name}`, value]),
    );
    const address: Setting[] = named.length > 0 ? named : [[`remote.${ALIAS}.url`, this.nameOrUrl]];
    return git.with(NO_PROMPTS, [...missing, ...address]);
  }
}
