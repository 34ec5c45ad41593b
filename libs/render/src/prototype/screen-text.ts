import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { TAGS_DROPPED_WHOLE } from './allow-list.js';
import { attributeOf, isElement, isText, parseScreen } from './parse-screen.js';

const WITHIN_A_WORD = /^(abbr|b|bdi|code|del|em|i|ins|mark|q|s|strong|sub|sup|u|wbr)$/;
const WITHIN_A_LINE = /^(cite|kbd|output|samp|small|span|text|time|tspan|var)$/;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

const has = (element: Tree.Element, name: string): boolean => attributeOf(element, name) !== undefined;

function readInput(input: Tree.Element): string {
  const type = attributeOf(input, 'type');
  if (type === 'hidden') return '';
  if (type === 'radio' || type === 'checkbox') {
    return ` [${has(input, 'checked') ? 'x' : ' '}]${has(input, 'disabled') ? ' (disabled)' : ''} `;
  }
  const shown = ['value', 'placeholder', 'aria-label'].map((name) => attributeOf(input, name)).find(Boolean);
  return ` [${shown ?? '…'}] `;
}

function readElement(element: Tree.Element): string {
  const { tagName } = element;
  if (TAGS_DROPPED_WHOLE.has(tagName) || has(element, 'hidden')) return '';
  if (tagName === 'input') return readInput(element);

  const content = readChildren(element);
  const text = content.trim() ? content : (attributeOf(element, 'aria-label') ?? content);
  const href = attributeOf(element, 'href');
  if (tagName === 'a' && href?.startsWith('#') && href !== '#') return ` [${squeeze(text)}](${href}) `;
  if (tagName === 'a') return ` ${text} `;
  if (['button', 'select', 'textarea'].includes(tagName)) return ` [${squeeze(text).replace(/ \|$/, '')}] `;
  if (['td', 'th', 'option'].includes(tagName)) return ` ${squeeze(text)} |`;
  if (tagName === 'dt') return `\n${squeeze(text)}: `;
  if (tagName === 'dd') return `${text}\n`;
  if (/^h[1-6]$/.test(tagName)) return `\n# ${squeeze(text)}\n`;
  if (WITHIN_A_WORD.test(tagName)) return text;
  return WITHIN_A_LINE.test(tagName) ? ` ${text} ` : `\n${text}\n`;
}

function readChildren(parent: Tree.Element): string {
  return parent.childNodes
    .map((node, index, siblings) => {
      if (isText(node)) return node.value.replace(/\s+/g, ' ');
      if (!isElement(node)) return '';
      // Two elements with nothing between them are set apart by their layout.
      const previous = siblings[index - 1];
      return (previous && isElement(previous) ? ' ' : '') + readElement(node);
    })
    .join('');
}

/** What a person reads on a screen: a line for each block, controls in brackets, links as in Markdown. */
export function screenText(html: string): string {
  return readChildren(parseScreen(html).body)
    .split('\n')
    .map((line) => squeeze(line).replace(/ \|$/, ''))
    .filter(Boolean)
    .join('\n');
}
