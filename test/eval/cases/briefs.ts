export interface Brief {
  page: string;
  instructions: string;
  draft?: string;
  /** Drawings of the site, uploaded as if they were photographs. */
  pictures?: { from: string; as: string }[];
  videos?: string[];
}

/** Model-written, for a copy of the worked example's site: a rough draft, a vague wish, and one that lacks its facts. */
export const briefs: Brief[] = [
  {
    page: 'new',
    instructions: 'A page for our Saturday repair class, from my notes. People should find it from the menu.',
    draft: [
      'FIX YOUR OWN BIKE - saturday class',
      'first saturday of the month 14h-17h, 6 places, €35 (under 18s €20 w/ an adult)',
      'u learn: punctures, brakes, gears that skip, cleaning+oiling the chain',
      'bring ur own bike & clothes that can get dirty. we have tools + tea',
      'no e-bike motors or batteries!! to book just ring us or ask at the counter',
      '(note to self: ask about the insurance before we do a kids one)',
    ].join('\n'),
    pictures: [{ from: 'media/bicycle.svg', as: 'IMG_2041.png' }],
    videos: ['https://www.youtube.com/watch?v=abcdefghijk'],
  },
  { page: '/', instructions: 'the home page feels a bit flat, can you make it pop' },
  {
    page: '/services.html',
    instructions:
      'We do a winter check now, €45, until the end of February. Add it, with a few customer reviews.',
  },
];
