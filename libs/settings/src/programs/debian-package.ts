import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand } from './run-command.js';

interface DebianProgram {
  packageName: string;
  /** Where the package puts the program, such as `usr/bin/true`. */
  file: string;
  /** By default the machine's own release. */
  suite?: string;
}

const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const SUITE_ALIASES = ['oldstable', 'stable', 'testing', 'unstable', 'sid'];
const TIMEOUT_MS = 300_000;

// The machine's apt settings still apply, proxies among them, but its hooks act on the system's own state.
const APT_OVERRIDES = `
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Default-Release;
APT::Update::Error-Mode "any";
Acquire::Retries "1";
`;

/** Unpacks Debian's package in `workDir`, without root, and returns the path of the program. */
export async function fetchDebianPackage(program: DebianProgram, workDir: string): Promise<string> {
  const uris = await runCommand('apt-get', ['update', '--print-uris'], { timeout: TIMEOUT_MS });
  if (!existsSync(KEYRING)) throw new Error('this machine has no Debian archive keyring to check it with');
  const codename = /^VERSION_CODENAME="?(\w+)/m.exec(await readFile('/etc/os-release', 'utf8'))?.[1];
  const suite = program.suite ?? codename ?? 'stable';

  let failure: unknown = new Error("this machine's apt sources name no Debian mirror");
  for (const mirror of debianMirrors(uris, codename)) {
    try {
      return await fetchFromMirror({ ...program, suite }, mirror, await mkdtemp(join(workDir, 'apt-')));
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

/** From the output of `apt-get update --print-uris`, which, unlike `indextargets`, needs no earlier update. */
export function debianMirrors(printedUris: string, codename: string | undefined): string[] {
  const mirrors = [...printedUris.matchAll(/^'(\S+)\/dists\/([^/\s]+)\/main\/binary-/gm)].flatMap(
    ([, mirror = '', suite = '']) =>
      suite === codename || SUITE_ALIASES.includes(suite) ? [{ mirror, suite }] : [],
  );
  // Vendors' repositories are often called "stable" too, so those named by codename go first.
  mirrors.sort((a, b) => Number(b.suite === codename) - Number(a.suite === codename));
  return [...new Set(mirrors.map(({ mirror }) => mirror))];
}

async function fetchFromMirror(
  { packageName, file, suite }: Required<DebianProgram>,
  mirror: string,
  directory: string,
): Promise<string> {
  const inside = (name: string) => join(directory, name);
  for (const name of ['lists/partial', 'cache', 'empty']) await mkdir(inside(name), { recursive: true });
  await writeFile(inside('apt.conf'), APT_OVERRIDES);
  await writeFile(inside('none'), '');
  await writeFile(
    inside('sources.list'),
    `deb [signed-by=${KEYRING} target=Packages] ${mirror} ${suite} main\n`,
  );

  const privateState = Object.entries({
    'Dir::Etc::sourcelist': 'sources.list',
    'Dir::Etc::sourceparts': 'empty',
    'Dir::Etc::preferences': 'none',
    'Dir::Etc::preferencesparts': 'empty',
    'Dir::State::lists': 'lists',
    'Dir::State::status': 'none',
    'Dir::Cache': 'cache',
  }).flatMap(([setting, name]) => ['-o', `${setting}=${inside(name)}`]);
  const options = { cwd: directory, timeout: TIMEOUT_MS };
  const apt = (...args: string[]) =>
    runCommand('apt-get', ['-qq', '-c', inside('apt.conf'), ...privateState, ...args], options);

  await apt('update');
  await apt('download', packageName);
  const archive = (await readdir(directory)).find((name) => name.endsWith('.deb'));
  if (!archive) throw new Error('apt-get downloaded no package');
  await runCommand('dpkg', ['-x', archive, 'unpacked'], options);
  return inside(join('unpacked', file));
}
