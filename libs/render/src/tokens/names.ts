/** Words that say how a file is arranged, and nothing of what a token is for. */
const FILLER = /^(colou?rs?|cor|cores|clr|c|default|main|sys|theme|semantic|palette|global|core|scheme|ui)$/;
/** These may open most names of a small file without being a namespace. */
const MEANINGFUL = /^(primary|secondary|accent|button|btn|input|card|text|font|border|gr[ae]y|neutral)$/;
const SYNONYMS = new Map(
  Object.entries({
    background: 'bg',
    fundo: 'bg',
    foreground: 'fg',
    texto: 'text',
    primaria: 'primary',
    primario: 'primary',
    secundaria: 'secondary',
    marca: 'brand',
    destaque: 'accent',
    borda: 'border',
    sucesso: 'success',
    erro: 'error',
    fonte: 'font',
    fonts: 'font',
    raio: 'radius',
    radii: 'radius',
    rounded: 'radius',
    spacing: 'space',
    shadows: 'shadow',
    headings: 'heading',
    small: 'sm',
    medium: 'md',
    large: 'lg',
  }),
);

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(/(?:border|corner)-radius/, 'radius')
    .replace(/font-famil(?:y|ies)/, 'font')
    .split(/[-_]+/)
    .filter((word) => word !== '' && !FILLER.test(word) && word !== 'typography')
    .map((word) => SYNONYMS.get(word) ?? word);

/** A word that opens at least half of the names, such as `bs` or `acme`. */
function namespaceOf(names: string[][]): string | undefined {
  const counts = new Map<string, number>();
  for (const [first = ''] of names) counts.set(first, (counts.get(first) ?? 0) + 1);
  return [...counts].find(([word, count]) => 2 * count >= names.length && !MEANINGFUL.test(word))?.[0];
}

export interface Found<T> {
  theirs: string;
  value: T;
}

/** Finds a file's tokens by plain names: `primary` finds `--color-primary` and `--bs-primary`. */
export class TokenNames {
  private readonly byPlainName = new Map<string, [name: string, value: string][]>();

  constructor(values: Record<string, string>) {
    const tokens = Object.entries(values).map((token) => ({ token, words: wordsOf(token[0]) }));
    const namespace = namespaceOf(tokens.map(({ words }) => words));
    const unprefixed = tokens
      .filter(({ words }) => words[0] === namespace)
      .map(({ token, words }) => ({ token, words: words.slice(1) }));
    for (const { token, words } of [...tokens, ...unprefixed]) {
      const key = words.join('-');
      if (!this.byPlainName.get(key)?.push(token)) this.byPlainName.set(key, [token]);
    }
  }

  /** The first of the plain names, given apart by spaces, whose value `read` accepts. */
  find<T>(plainNames: string, read: (value: string) => T | undefined): Found<T> | undefined {
    for (const [theirs, text] of plainNames.split(' ').flatMap((name) => this.byPlainName.get(name) ?? [])) {
      const value = read(text);
      if (value !== undefined) return { theirs, value };
    }
    return undefined;
  }
}
