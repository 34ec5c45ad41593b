import type { Reply } from '#scripted-model';
import { epics } from '../content/backlog.js';
import type { Transcript } from '../transcript.js';

const whatIsHard =
  'Three things need care: two customers racing for a day’s last hour, a link that can approve spending with no account behind it, and work that runs on a clock (the 24-hour deadline and erasing numbers).';

export function po({ shown, saved }: Transcript): Reply {
  const hasScreens = shown('screen').length > 0;
  const written = [...saved('write_backlog').flatMap(storiesOf), ...shown('story')];

  if (written.length === 0) {
    return {
      text:
        'I gave top priority to what moves your two numbers: full days that close, the private link, and quotes with a recorded answer. Editing your own price list can wait.\n\n' +
        'One reading to check: I apply the €20 line to all the extra work on a bike together, so €15 and then €10 needs a quote.',
      calls: writeAndOffer(hasScreens ? epics : unlinked, whatIsHard),
    };
  }
  if (hasScreens && !written.some(({ screens = [] }) => screens.length > 0)) {
    return {
      text: 'The screens agree with the stories, so I am linking them and changing no criteria. The prototype does not draw what a customer sees after declining a quote; ST-9 says what must happen there.',
      calls: writeAndOffer(screenLinks(), `The same stories, now tied to their screens. ${whatIsHard}`),
    };
  }
  return { text: 'Nothing here changes a story, so the backlog stands as it is.' };
}

const storiesOf = (input: unknown) =>
  (input as { epics: { stories: { screens?: string[] }[] }[] }).epics.flatMap(({ stories }) => stories);

const unlinked = epics.map(({ title, stories }) => ({
  title,
  stories: stories.map((story) => ({ ...story, screens: [] })),
}));

function screenLinks() {
  const inOrder = epics.flatMap(({ stories }) => stories);
  return epics.map(({ stories }, index) => ({
    key: `EP-${index + 1}`,
    stories: stories
      .filter(({ screens }) => screens.length > 0)
      .map((story) => ({ key: `ST-${inOrder.indexOf(story) + 1}`, screens: story.screens })),
  }));
}

const writeAndOffer = (backlog: object[], summary: string) => [
  { name: 'write_backlog', input: { epics: backlog } },
  { name: 'offer_handoff', input: { summary } },
];
