import { Markup, markup } from './markup.js';

interface Page {
  language: string;
  title: string;
  /** Its Content-Security-Policy, which travels with a file that is saved. */
  policy: string;
  css: string;
}

/** A page that needs no other file. */
export const wholePage = ({ language, title, policy, css }: Page, body: Markup): string =>
  markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(css)}</style>
</head>
<body>
${body}
</body>
</html>
`.source;
