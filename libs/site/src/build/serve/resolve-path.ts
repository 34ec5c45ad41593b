import { isPublicName } from '../files.js';

export interface Resolved {
  /** Relative to the build. */
  file: string;
  /** A folder was asked for without its slash, which its page's relative links depend on. */
  needsSlash: boolean;
}

export const isHtml = (file: string): boolean => /\.html?$/i.test(file);

/** The file that answers a URL's path, for the server, the browser and the link check alike. */
export function resolvePath(urlPath: string, hasFile: (file: string) => boolean): Resolved | undefined {
  const decoded = decode(urlPath);
  if (decoded === undefined || decoded.includes('\0')) return undefined;
  const names = decoded.split('/').filter(Boolean);
  if (!names.every(isPublicName)) return undefined;

  const asked = names.join('/');
  const asFolder = asked === '' || decoded.endsWith('/');
  // Systems differ in whether they store an accent with its letter or after it.
  for (const path of new Set([asked, asked.normalize('NFC'), asked.normalize('NFD')])) {
    const file = asFolder ? undefined : [path, `${path}.html`].find(hasFile);
    if (file) return { file, needsSlash: false };
    const index = ['index.html', 'index.htm'].map((name) => (path ? `${path}/${name}` : name)).find(hasFile);
    if (index) return { file: index, needsSlash: !asFolder };
  }
  return undefined;
}

/** The URL path of an HTML file. It stays readable: only what would end or garble a path is escaped. */
export const pageOf = (file: string): string =>
  `/${file.replace(/(^|\/)index\.html$/, '$1').replace(/[%?#\\]/g, encodeURIComponent)}`;

export function decode(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
