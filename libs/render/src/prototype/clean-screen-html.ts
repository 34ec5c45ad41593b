import { serialize } from 'parse5';
import { cleanTree } from './clean-tree.js';
import { designSystemClasses } from './design-system.js';
import { Findings } from './findings.js';
import { attributeOf, forEachElement, parseScreen } from './parse-screen.js';

const MAX_PASSES = 6;

export interface CleanScreen {
  html: string;
  /** The distinct ids of the screens that this one links to. */
  links: string[];
  /** Each kind of thing taken out, in words for the model. */
  removed: string[];
  /** Raw colours and unknown classes are only reported: the caller decides whether to refuse them. */
  rawColours: string[];
  unknownClasses: string[];
}

/**
 * Taking an element out can change how the rest parses, so clean until nothing changes. Only then is the tree
 * that was checked the one that a browser will build.
 */
function cleanUntilStable(input: string, findings: Findings): string {
  let html = input;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { body, truncated } = parseScreen(html);
    if (truncated) findings.removed.add('everything after too many nested or unclosed tags');
    const cleaned = serialize(cleanTree(body, findings));
    if (cleaned === html) return html;
    html = cleaned;
  }
  findings.removed.add('the whole screen, whose tags are wrongly nested');
  return '';
}

/** Makes a model-written fragment safe to place in a page beside other screens. */
export function cleanScreenHtml(input: string): CleanScreen {
  const findings = new Findings();
  const html = cleanUntilStable(input, findings);
  const links = new Set<string>();
  const classes = new Set<string>();
  forEachElement(parseScreen(html).body, (element) => {
    const href = attributeOf(element, 'href');
    if (href) links.add(href.slice(1));
    for (const name of attributeOf(element, 'class')?.match(/\S+/g) ?? []) classes.add(name);
  });
  return {
    html,
    links: [...links],
    removed: [...findings.removed],
    rawColours: [...findings.rawColours],
    unknownClasses: [...classes].filter((name) => !designSystemClasses().has(name)),
  };
}
