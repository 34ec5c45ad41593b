import { resolve } from 'node:path';

export type Layout = ReturnType<typeof layoutOf>;

/** What a site's private folder holds. */
export function layoutOf(directory: string) {
  const inside = (name: string) => resolve(directory, name);
  return {
    /** Where builds and hooks run. */
    checkout: inside('checkout'),
    /** Where installs and deploys run. They have the network, so nothing that a build touched is here. */
    clean: inside('clean-checkout'),
    installedStamp: inside('installed'),
    copiedStamp: inside('copied.json'),
    /** The package managers' caches. */
    installHome: inside('install-home'),
    tools: inside('tools'),
    corepack: inside('tools/corepack'),
    scratch: inside('scratch'),
    builds: inside('builds'),
    /** A link to one of the builds. */
    live: inside('live'),
  };
}
