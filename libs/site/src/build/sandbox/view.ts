import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { isWithin } from '../files.js';

export interface View {
  network: boolean;
  /** Host folders that may be written, each with the path at which it appears. */
  writable: { from: string; at: string }[];
  readable: string[];
  /** Kept out of sight even when they lie among the system's programs. */
  hidden: string[];
}

export const SANDBOX_HOME = '/tmp/home';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const NOT_PROGRAMS = ['/usr/etc', '/usr/src', '/usr/local/etc', '/usr/local/src', '/usr/local/var'];
const HARMLESS_SETTINGS = [
  ...['alternatives', 'ld.so.cache', 'os-release', 'localtime', 'fonts', 'mime.types', 'passwd', 'group'],
  ...['nsswitch.conf', 'hosts', 'resolv.conf', 'services', 'protocols'],
  ...['ssl/certs', 'ssl/cert.pem', 'ssl/openssl.cnf', 'ca-certificates', 'pki/ca-trust', 'pki/tls/certs'],
].map((name) => `/etc/${name}`);
const NODE_COMMANDS = ['npm', 'npx', 'corepack', 'pnpm', 'pnpx', 'yarn'];

const readOnly = (path: string) => ['--ro-bind-try', path, path];
const isSystem = (path: string) => SYSTEM.some((folder) => isWithin(folder, path));

/** bubblewrap's arguments for a machine that starts empty, and gains only what is named here. */
export function viewArguments({ network, writable, readable, hidden }: View): string[] {
  const masks = [...NOT_PROGRAMS, homedir(), ...hidden]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => isSystem(path) && !SYSTEM.includes(path) && !isWithin(path, '/usr/sbin'))
    .filter(
      (path, index, all) => !all.some((other, at) => (other === path ? at < index : isWithin(other, path))),
    );
  const isVisible = (path: string) => isSystem(path) && !masks.some((mask) => isWithin(mask, path));
  // Outer folders go first, or they would cover what lies in them.
  const shared = [
    ...readable.map((path) => ({ at: path, args: readOnly(path) })),
    ...writable.map(({ from, at }) => ({ at, args: ['--bind', from, at] })),
  ].sort((a, b) => a.at.length - b.at.length);

  return [
    ...['--unshare-all', ...(network ? ['--share-net'] : [])],
    ...['--cap-drop', 'ALL', '--die-with-parent', '--new-session', '--as-pid-1'],
    ...SYSTEM.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : readOnly(path),
    ),
    ...HARMLESS_SETTINGS.flatMap(readOnly),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--dir', SANDBOX_HOME],
    ...masks.flatMap((path) => ['--tmpfs', path]),
    ...(isVisible(process.execPath) ? [] : nodeArguments(isVisible)),
    ...shared.flatMap(({ args }) => args),
    ...[...masks, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}

/** Piece by piece, since the folder that Node was unpacked in may be the home folder itself. */
function nodeArguments(isVisible: (path: string) => boolean): string[] {
  const bin = dirname(process.execPath);
  const packages = new Set<string>();
  const commands = NODE_COMMANDS.map((name) => join(bin, name))
    .filter((path) => existsSync(path))
    .flatMap((path) => {
      const target = realpathSync(path);
      const itsPackage = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(target)?.[0];
      if (!itsPackage) return readOnly(path);
      packages.add(itsPackage);
      return ['--symlink', target, path];
    });
  const libraries = (nodeLibraries ??= listNodeLibraries()).filter((path) => !isVisible(path));
  const pieces = [process.execPath, join(bin, '../include/node'), ...libraries, ...packages];
  return [...pieces.flatMap(readOnly), ...commands];
}

let nodeLibraries: string[] | undefined;

/** Some builds, such as conda-forge's, bring their own. A new process is asked, since this one has loaded addons too. */
function listNodeLibraries(): string[] {
  const list = 'process.report.getReport().sharedObjects.join("\\n")';
  const printed = execFileSync(process.execPath, ['-p', list], { encoding: 'utf8', env: {} });
  return printed.split('\n').filter(isAbsolute).map(normalize);
}
