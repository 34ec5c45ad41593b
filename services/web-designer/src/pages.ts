/** `src/pages/About.astro`, `about.html` and `/about/` all become `about`. */
const bare = (page: string) =>
  page
    .replace(/[?#].*$/, '')
    .replace(/\.[a-z]+$/i, '')
    .replace(/(^|\/)index$/, '')
    .replace(/^\/+|\/+$/g, '')
    .normalize('NFC')
    .toLowerCase();

/** The built page that a person or a model means, who may give its URL, its path or its source file. */
export function findPage(asked: string, pages: string[]): string | undefined {
  const wanted = bare(URL.canParse(asked) ? new URL(asked).pathname : asked);
  const named = pages
    .map((page) => ({ page, name: bare(page) }))
    .sort((a, b) => b.name.length - a.name.length);
  const isHome = ({ name }: { name: string }) =>
    name === '' && (wanted === 'home' || /(^|\/)index\.\w+$/.test(asked));
  const match =
    named.find(({ name }) => name === wanted) ??
    named.find(({ name }) => name !== '' && wanted.endsWith(`/${name}`)) ??
    named.find(isHome);
  return match?.page;
}
