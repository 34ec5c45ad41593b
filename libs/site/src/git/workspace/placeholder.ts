import { ignoringAccents } from '#domain';
import { WorkspaceRefusal } from './workspace-refusal.js';

/** Comments, and lines set off by an ellipsis or brackets. Most lines that start with # are Markdown headings. */
const ASIDE =
  /<!--[^]{0,200}?-->|\/\*[^]{0,200}?\*\/|\{#[^]{0,200}?#\}|\{%-? ?comment.{0,200}|(?<![:"'(=])\/\/.{0,200}$|^[ \t]*(?:(?:# ?)?(?:\.\.\.|…)|# (?:rest|resto|restante) ).{0,200}$|^[ \t]*[[(].{0,200}[\])]$/gm;

const MATTER =
  'code|content|file|page|markup|html|css|styles?|sections?|items?|rules?|text|document|codigo|conteudo|arquivo|ficheiro|pagina|estilos?|secoes|itens|texto|documento';
const LEFT_OUT = new RegExp(
  [
    String.raw`\b(unchanged|omitted|truncated|(same|as) (as )?before|(remains?|stays?) the same|for brevity)\b`,
    String.raw`\b(inalterad|omitid)[oa]s?\b|\bsem (alterac|mudanc|modificac)|\b(permanece|continua|fica|segue)m? (igua|[oa]s? mesm|como)`,
    String.raw`\b(resto|restante|demais)\b.{0,30}\b(igua|mantid|aqui)`,
    String.raw`^\W*(the |o )?(rest|remainder|resto|restante)( (of|d[oa]s?)( the)? (${MATTER}))?( (goes )?here)?\W*$`,
    String.raw`(\.\.\.|…|\bkeep|\bmanter).{0,20}\b(rest|resto|restante|remaining|existing|previous|existentes?|demais)\b`,
    String.raw`^\W*((existing|remaining|previous) (${MATTER})( (goes )?here)?|(${MATTER}) (existente|anterior)(e?s)?)\W*$`,
  ].join('|'),
);

const folded = (text: string): string => ignoringAccents(text).toLowerCase();

/** Refuses text that drops some of what was there, and brings a new remark that stands in for it. */
export function refusePlaceholder(before: string, after: string): void {
  const remark = after.match(ASIDE)?.find((aside) => LEFT_OUT.test(folded(aside)) && !before.includes(aside));
  if (remark === undefined) return;
  const kept = new Set(after.split('\n').map((line) => line.trim()));
  if (before.split('\n').every((line) => line.trim() === '' || kept.has(line.trim()))) return;
  throw new WorkspaceRefusal(
    `"${remark.trim()}" would replace real content. Write the content out in full, or edit only the part that changes.`,
  );
}
