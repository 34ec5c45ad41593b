const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Text that is HTML already, and so goes into a template as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = string | number | Markup | Markup[];

function toSource(part: Part): string {
  if (Array.isArray(part)) return part.map(toSource).join('\n');
  if (part instanceof Markup) return part.source;
  return String(part).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

/** A template that escapes every value but `Markup`, so that escaping cannot be forgotten. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...parts.map(toSource)));
