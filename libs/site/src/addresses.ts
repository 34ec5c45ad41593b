import type { Site } from '#settings';

/** Set at sign-in, for every port of the host. It tells the server of live sites to add the console. */
export const consoleCookie = 'mutirao_console';

/** A preview is named by its tree, which nobody can guess. */
export function readBuildName(name: string): { siteId: string; tree?: string } {
  const [, siteId = name, tree] = /^(.+)_([0-9a-f]{40,64})$/.exec(name) ?? [];
  return { siteId, tree };
}

const under = (root: string, path: string) => new URL(root.replace(/\/$/, '') + path).href;

/** The copy that Mutirão serves. The first site has the root, and others a prefix. */
export const servedUrl = (sitesUrl: string, sites: Site[], { id }: Site, path: string): string =>
  under(sites[0]?.id === id ? sitesUrl : `${sitesUrl}/_/${id}`, path);

export const liveUrl = (sitesUrl: string, sites: Site[], site: Site, path: string): string =>
  site.liveUrl === undefined ? servedUrl(sitesUrl, sites, site, path) : under(site.liveUrl, path);

export const previewUrl = (sitesUrl: string, { id }: Site, tree: string, path: string): string =>
  under(`${sitesUrl}/_/${id}_${tree}`, path);

/** Names in the object store. */
export const objectName = (siteId: string, file: string): string => `${siteId}/${file}`;
export const modelCopyOf = (uploadId: string): string => `${uploadId}.model.jpg`;
