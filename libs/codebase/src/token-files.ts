const ELSEWHERE = /(^|\/)(node_modules|vendor|dist|build|tests?|__tests__|fixtures|examples?|docs?)\//i;
/** The likeliest first. */
const NAMES = [
  /(^|[/.-])tokens\.(css|json)$|\.tokens$/i,
  /(^|\/)_?(theme|variables|vars)\.css$/i,
  /(^|\/)(globals?|app|index|main|styles?|base)\.css$/i,
];
const MOST = 8;

/** The files that may hold a product's design tokens, by their names. Shallower ones come first. */
export function likelyTokenFiles(paths: string[]): string[] {
  const own = paths.filter((path) => NAMES.some((name) => name.test(path)) && !ELSEWHERE.test(path));
  const rank = (path: string) => NAMES.findIndex((name) => name.test(path));
  const depth = (path: string) => path.split('/').length;
  return own.sort((a, b) => rank(a) - rank(b) || depth(a) - depth(b)).slice(0, MOST);
}
