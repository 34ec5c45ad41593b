import { defaultTreeAdapter as tree, html, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import * as allow from './allow-list.js';
import { cleanAttributes, noteColourAttributes } from './clean-attributes.js';
import { quoted, type Findings } from './findings.js';
import { isElement, isText } from './parse-screen.js';

function isAllowedIn(parent: Tree.Element, { tagName, namespaceURI }: Tree.Element): boolean {
  if (namespaceURI === html.NS.SVG) return allow.SVG_TAGS.has(tagName);
  if (namespaceURI !== html.NS.HTML || parent.tagName === 'option') return false;
  // Browsers disagree on how to parse anything else in a <select>, and an option outside one.
  const inSelect = parent.tagName === 'select' || parent.tagName === 'optgroup';
  if (inSelect !== allow.SELECT_TAGS.has(tagName)) return false;
  return allow.HTML_TAGS.has(tagName) || allow.TAGS_MADE_PLAIN.has(tagName);
}

function copyText(text: string, target: Tree.Element): void {
  // A parser eats the first line break of these, so each cleaning would take one more.
  const eatsLineBreak = ['pre', 'textarea'].includes(target.tagName) && target.childNodes.length === 0;
  const kept = eatsLineBreak ? text.replace(/^[\r\n]+/, '') : text;
  if (kept) tree.insertText(target, kept);
}

function copyElement(element: Tree.Element, target: Tree.Element, findings: Findings): void {
  const { tagName, namespaceURI } = element;
  noteColourAttributes(element, findings);
  if (isAllowedIn(target, element)) {
    const copyName = allow.TAGS_MADE_PLAIN.has(tagName) ? 'div' : tagName;
    const copy = tree.createElement(copyName, namespaceURI, cleanAttributes(element, findings));
    tree.appendChild(target, copy);
    copyChildren(element, copy, findings);
    return;
  }
  findings.removed.add(`<${quoted(tagName)}> elements`);
  if (namespaceURI === html.NS.HTML && !allow.TAGS_DROPPED_WHOLE.has(tagName)) {
    copyChildren(element, target, findings);
  }
}

function copyChildren(source: Tree.Element, target: Tree.Element, findings: Findings): void {
  for (const node of source.childNodes) {
    if (isText(node)) copyText(node.value, target);
    else if (isElement(node)) copyElement(node, target, findings);
  }
}

/** Builds a new tree from what is allowed, so that nothing gets through by being overlooked. */
export function cleanTree(body: Tree.Element, findings: Findings): Tree.Element {
  const clean = tree.createElement('div', html.NS.HTML, []);
  copyChildren(body, clean, findings);
  return clean;
}
