const MASK = '[secret]';

/** The body is Base64 with line breaks, real or escaped as in JSON, and perhaps quoted or commented. */
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[^-]|-(?!----)){0,20000})/g;
const TOKEN = new RegExp(
  String.raw`\b(?:${[
    String.raw`(?:sk-ant-|sk-proj-|github_pat_|glpat-|xox[abeprs]-|AIza)[\w-]{20,}`,
    String.raw`(?:gh[opsur]_|npm_|hf_|sk-|whsec_|[rs]k_(?:live|test)_)[A-Za-z0-9]{24,}`,
    String.raw`A[KS]IA[A-Z0-9]{16}`,
  ].join('|')})`,
  'g',
);
const NAMED_KEY = /(aws_?secret_?access_?key['"]?[ \t]{0,40}[:=][ \t]{0,40}['"]?)[\w/+]{40}/gi;
/** Up to the last `@`, since people leave one unescaped. A variable in the password's place is no secret. */
const PASSWORD_IN_URL = /(:\/\/[^\s/:'"]{0,200}:)(?!\$[A-Z_]+@|[$#]?\{)[^\s/'"]{1,200}(?=@)/g;

/** Hides credentials of well-known forms that were committed in ordinary files. Lines keep their numbers. */
export const maskSecrets = (text: string): string =>
  text
    .replace(PRIVATE_KEY, (whole, begin: string, body: string) =>
      // Code that only mentions the header has no key after it.
      /[A-Za-z0-9+/]{40}/.test(body.slice(0, 400)) ? begin + body.replace(/[^\n]+/g, MASK) : whole,
    )
    .replace(TOKEN, MASK)
    .replace(NAMED_KEY, `$1${MASK}`)
    .replace(PASSWORD_IN_URL, `$1${MASK}`);
