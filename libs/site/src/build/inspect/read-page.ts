import { defaultTreeAdapter as tree, html, parse, type DefaultTreeAdapterTypes } from 'parse5';

type Element = DefaultTreeAdapterTypes.Element;

/** What a page says, whichever build it is in. */
export interface PageFacts {
  base?: string;
  hasTitle: boolean;
  hasDescription: boolean;
  /** A redirect, or a fragment such as a verification file, which nobody reads as a page. */
  isStub: boolean;
  links: string[];
  images: string[];
  imagesWithoutAlt: string[];
}

const LINK_ATTRIBUTES = new Map([
  ...['a', 'area'].map((tag) => [tag, 'href'] as const),
  ...['script', 'iframe', 'embed', 'video', 'audio', 'source', 'track'].map((tag) => [tag, 'src'] as const),
  ['object', 'data'],
]);
const FETCHED_RELATIONS = /\b(stylesheet|manifest|preload|modulepreload|alternate)\b/i;

export function readPage(source: string): PageFacts {
  const facts: PageFacts = {
    hasTitle: false,
    hasDescription: false,
    isStub: !/<(!doctype|html|head|body)\b/i.test(source),
    links: [],
    images: [],
    imagesWithoutAlt: [],
  };
  const pending = parse(source, { scriptingEnabled: false }).childNodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!tree.isElementNode(node)) continue;
    if (node.namespaceURI === html.NS.HTML) note(node, facts);
    for (const child of node.childNodes.toReversed()) pending.push(child);
  }
  return facts;
}

function note(element: Element, facts: PageFacts): void {
  const { tagName: tag } = element;
  const attribute = (name = '') => element.attrs.find((found) => found.name === name)?.value.trim();
  const add = (list: string[], ...urls: (string | undefined)[]) =>
    list.push(...urls.flatMap((url) => url || []));

  add(facts.links, attribute(LINK_ATTRIBUTES.get(tag)));
  add(facts.images, attribute('poster'), ...sourcesOf(attribute('srcset') ?? ''));

  if (tag === 'img' || (tag === 'input' && attribute('type') === 'image')) {
    add(facts.images, attribute('src'));
    const isExcused =
      attribute('aria-label') ||
      attribute('aria-labelledby') ||
      attribute('aria-hidden') === 'true' ||
      /^(none|presentation)$/.test(attribute('role') ?? '');
    if (attribute('alt') === undefined && !isExcused) {
      facts.imagesWithoutAlt.push(attribute('src') ?? attribute('srcset') ?? '');
    }
  } else if (tag === 'link') {
    const relation = attribute('rel') ?? '';
    if (/\bicon\b/i.test(relation)) add(facts.images, attribute('href'));
    else if (FETCHED_RELATIONS.test(relation)) add(facts.links, attribute('href'));
  } else if (tag === 'base') {
    facts.base ??= attribute('href');
  } else if (tag === 'title') {
    facts.hasTitle ||= element.childNodes.some(
      (child) => tree.isTextNode(child) && child.value.trim() !== '',
    );
  } else if (tag === 'meta') {
    const content = attribute('content') ?? '';
    if (attribute('name')?.toLowerCase() === 'description') facts.hasDescription ||= content !== '';
    if (attribute('http-equiv')?.toLowerCase() !== 'refresh') return;
    const target = /^[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
    facts.isStub ||= target !== undefined;
    add(facts.links, target);
  }
}

/** A comma inside a URL belongs to it; one at its end, or after its descriptor, starts the next. */
function sourcesOf(srcset: string): string[] {
  return [...srcset.matchAll(/([^\s,](?:\S*[^\s,])?)(?:,|\s[^,]*|$)/g)].map(([, url = '']) => url);
}
