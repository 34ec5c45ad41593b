import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';

const MAX_DEPTH = 100;
const MAX_GROWTH = 4;

class TooTangled extends Error {}

export interface ParsedScreen {
  body: Tree.Element;
  /** The markup broke a limit, and `body` holds only what came before that point. */
  truncated: boolean;
}

export const isElement = (node: Tree.Node): node is Tree.Element => defaultTreeAdapter.isElementNode(node);

export const isText = (node: Tree.Node): node is Tree.TextNode => defaultTreeAdapter.isTextNode(node);

export const attributeOf = (element: Tree.Element, name: string): string | undefined =>
  element.attrs.find((attribute) => attribute.name === name)?.value;

export function forEachElement(parent: Tree.Element, visit: (element: Tree.Element) => void): void {
  for (const child of parent.childNodes.filter(isElement)) {
    visit(child);
    forEachElement(child, visit);
  }
}

/**
 * Parses as a browser would, within two limits that keep the time linear: the standard algorithm scans the open
 * elements on most tags (depth), and copies unclosed formatting elements into every later block (growth).
 */
export function parseScreen(html: string): ParsedScreen {
  const source = `<!doctype html><body>${html}`;
  let body: Tree.Element | undefined;
  let depth = 0;
  let budget = source.length * MAX_GROWTH;

  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(tagName, namespace, attrs) {
      budget -= attrs.reduce(
        (size, { name, value }) => size + name.length + value.length,
        tagName.length + 2,
      );
      if (budget < 0) throw new TooTangled();
      const element = defaultTreeAdapter.createElement(tagName, namespace, attrs);
      if (tagName === 'body') body ??= element;
      return element;
    },
    onItemPush(element) {
      if (++depth <= MAX_DEPTH) return;
      defaultTreeAdapter.detachNode(element);
      throw new TooTangled();
    },
    onItemPop() {
      depth--;
    },
    // Attributes of a repeated <html> or <body> are never output, and merging them is quadratic.
    adoptAttributes: () => undefined,
  };

  let truncated = false;
  try {
    parse(source, { treeAdapter });
  } catch (error) {
    if (!(error instanceof TooTangled)) throw error;
    truncated = true;
  }
  if (!body) throw new Error('The parser made no body element.');
  return { body, truncated };
}
