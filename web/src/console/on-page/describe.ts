import type { Picked } from '../messages';

function stepTo(element: Element): string {
  const tag = CSS.escape(element.localName);
  const alike = [...(element.parentElement?.children ?? [])].filter(
    ({ localName }) => localName === element.localName,
  );
  return alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(element) + 1})` : tag;
}

function selectorOf(element: Element): string {
  const byId = `#${CSS.escape(element.id)}`;
  if (element.id && document.querySelectorAll(byId).length === 1) return byId;
  const parent = element.parentElement;
  return parent && element !== document.body ? `${selectorOf(parent)} > ${stepTo(element)}` : stepTo(element);
}

export function labelOf(element: Element): string {
  const words = element.getAttribute('alt') ?? element.getAttribute('aria-label') ?? element.textContent;
  return `<${element.localName}> ${words.replace(/\s+/g, ' ').trim().slice(0, 80)}`.trim();
}

export const describe = (element: Element): Picked => ({
  selector: selectorOf(element),
  html: element.outerHTML,
  label: labelOf(element),
});
