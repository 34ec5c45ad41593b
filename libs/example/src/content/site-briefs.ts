import { readFileSync } from 'node:fs';
import { packagePath } from '#settings';

interface Edit {
  path: string;
  oldText: string;
  newText: string;
}

/** A brief for the example site, and all that the web designer does about it. */
export interface SiteBrief {
  page: string;
  instructions: string;
  /** Said before reading, and before editing. */
  looking: string;
  deciding: string;
  /** No two briefs touch neighbouring lines, so that they can be done and undone in any order. */
  edits: Edit[];
  newFiles?: () => { path: string; content: string }[];
  summary: string;
  alreadyDone: string;
}

const linkAfter = (path: string, label: string, newLabel: string): Edit => ({
  path,
  oldText: `>${label}</a></li>`,
  newText: `>${label}</a></li>\n          <li><a href="questions.html">${newLabel}</a></li>`,
});

export const siteBriefs: SiteBrief[] = [
  {
    page: '/services.html',
    instructions: 'Under the prices, promise that extra work over €20 always waits for the customer’s yes.',
    looking: 'I will read the services page to see what follows the prices.',
    deciding: 'The brand guide keeps the callout for one promise a page, so this needs no new style.',
    edits: [
      {
        path: 'services.html',
        oldText: '</table>',
        newText: `</table>

      <section class="callout">
        <h2>No surprises on the bill</h2>
        <p>If we find more to fix and it comes to over €20, we text you a quote and wait for your yes.</p>
      </section>`,
      },
    ],
    summary: 'Added a promise under the prices that extra work over €20 waits for the customer’s yes.',
    alreadyDone: 'The services page already makes that promise under the prices.',
  },
  {
    page: 'new',
    instructions:
      'Add a page of common questions: walk-ins, extra work, paying, and what we do with phone numbers.',
    looking: 'Each page has its own copy of the header and footer, so I will read all three.',
    deciding:
      'Every answer comes from the facts in the brand guide. The page reuses the cards, and joins the header and footer everywhere.',
    edits: ['index.html', 'services.html', 'visit.html'].flatMap((path) => [
      linkAfter(path, 'Visit', 'Questions'),
      linkAfter(path, 'Hours and drop-off', 'Common questions'),
    ]),
    newFiles: () => [
      {
        path: 'questions.html',
        content: readFileSync(packagePath('libs', 'example', 'site-additions', 'questions.html'), 'utf8'),
      },
    ],
    summary: 'Added a page of common questions, linked from the header and the footer.',
    alreadyDone: 'The site already has a page of common questions, linked from the header and the footer.',
  },
  {
    page: '/',
    instructions: 'Make the headline on the home page warmer, and about getting back on the bike.',
    looking: 'I will read the home page, to hear the headline with the lines around it.',
    deciding:
      'The line above it already says that this is a bicycle workshop, so the headline is free to speak to the rider.',
    edits: [
      {
        path: 'index.html',
        oldText: '<h1>We repair bicycles.</h1>',
        newText: '<h1>Let’s get you back on your bike.</h1>',
      },
    ],
    summary: 'Changed the headline on the home page to “Let’s get you back on your bike.”',
    alreadyDone: 'The headline already reads “Let’s get you back on your bike.”',
  },
];

/** The model-written briefs that the script answers: an edit, a new page, and one for the in-page console. */
export const exampleBriefs = siteBriefs.map(({ page, instructions }) => ({ page, instructions }));
