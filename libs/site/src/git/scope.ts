import { posix } from 'node:path';
import type { Site } from '#settings';

const MANIFEST =
  /^((package|composer|deno|bower)\.jsonc?|.*-workspace\.ya?ml|go\.(mod|sum)|(cargo|pyproject)\.toml|requirements.*\.txt|.*\.gemspec)$/i;
const LOCKFILE = /(\.lockb?|[-.](lock|shrinkwrap)\.(json|ya?ml))$/i;
const CONFIGURATION = /\.(config|conf)\.([cm]?[jt]s|json|ya?ml|toml)$|^[jt]sconfig(\..+)?\.json$/i;
const RECIPE = /^(make|docker|container|gem|rake|pip|proc|just|caddy|gulp|grunt)file(\.[cm]?[jt]s|\.dev)?$/i;
const TOP_LEVEL_TOOLING = /\.(toml|ya?ml|ini|sh|mk|nix)$|^_?config\.(json|rb|py|[cm]?[jt]s)$/i;
/** Beside the manifest these drive the build. A site with no build serves them to its visitors. */
const TOP_LEVEL_CODE = /\.([cm]?[jt]s|jsonc?|py|rb)$/i;

export function isWithin(folder: string, path: string): boolean {
  const [outer, inner] = [folder.normalize(), path.normalize()];
  return outer === '.' || outer === '' || inner === outer || inner.startsWith(`${outer}/`);
}

export const leadsOutside = (path: string): boolean => /^(\/|\.\.(\/|$))/.test(path);

/** Between paths of the repository and paths of the site, whose folder is `prefix`. */
export const toSitePath = (prefix: string, path: string): string => posix.relative(`/${prefix}`, `/${path}`);
export const toRepositoryPath = (prefix: string, path: string): string => posix.join(prefix, path);

function isTooling(site: Site, path: string): boolean {
  const segments = path.split('/');
  const name = posix.basename(path);
  if (segments.some((segment) => segment.startsWith('.') || segment === 'node_modules')) return true;
  if ([MANIFEST, LOCKFILE, CONFIGURATION, RECIPE].some((pattern) => pattern.test(name))) return true;
  if (segments.length > 1) return false;
  return TOP_LEVEL_TOOLING.test(name) || (site.build !== undefined && TOP_LEVEL_CODE.test(name));
}

/** A script that `install` or `publish` names. Those have the network, and a deploy has secrets. */
const isRunWithNetwork = ({ install = '', publish = '' }: Site, path: string): boolean =>
  /\.([cm]?[jt]s|py|rb|sh)$|^(bin|scripts)\//i.test(path) &&
  `${install} ${publish}`
    .split(/[\s'";&|=()]+/)
    .some((word) => word !== '' && posix.normalize(word) === path);

/** Whether the designer may change this path, given relative to the site's folder. */
export function isInScope(site: Site, path: string): boolean {
  const normal = posix.normalize(path);
  if (leadsOutside(normal) || isRunWithNetwork(site, normal)) return false;
  if (site.scope) return site.scope.some((folder) => isWithin(folder, normal));
  const isBuilt = site.build !== undefined && site.output !== '.' && isWithin(site.output, normal);
  return !isBuilt && !isTooling(site, normal);
}
