import { check, type Story } from './story.js';

/** ST-8 to ST-10. */
export const extraWork: Story[] = [
  {
    title: 'Send a quote for extra work',
    description:
      'As a mechanic who has found more to fix, I send the price and the reason from the stand, so that I never work on the strength of a voicemail.',
    priority: 1,
    rules: ['BR-4', 'BR-7'],
    screens: ['send-quote'],
    criteria: [
      check(
        'extra work of €58',
        'I send the quote',
        'the customer gets one text with the amount and their link, and the work shows as not approved',
      ),
      check('extra work of exactly €20', 'I add it', 'it goes on the bill with no quote and no text'),
      check(
        '€15 of extra work already added without a quote',
        'I add €10 more',
        'a quote is needed, since together they pass €20',
      ),
    ],
  },
  {
    title: 'Approve or decline a quote',
    description:
      'As a customer, I see what was found and what it costs, and answer with one tap, so that the bill holds no surprise.',
    priority: 1,
    rules: ['BR-4'],
    screens: ['approve-quote'],
    criteria: [
      check(
        'a €58 quote on a €65 service',
        'I approve it',
        'the amount and the time of my yes are recorded, the board shows it, and my total is €123',
      ),
      check(
        'a €58 quote on a €65 service',
        'I decline it',
        'only the booked service goes ahead, and my total stays €65',
      ),
      check('a quote that I have answered', 'I open it again', 'I see my answer and cannot give another'),
    ],
  },
  {
    title: 'Free the stand when a quote goes unanswered',
    description:
      'As a mechanic, I want an unanswered quote to step aside by itself, so that one silence does not block half the workshop.',
    priority: 2,
    rules: ['BR-5'],
    screens: ['workshop-board', 'repair-status'],
    criteria: [
      check(
        'a quote sent on Thursday at 11:20',
        'Friday 11:20 passes with no answer',
        'the repair shows as waiting on the board and on the link, and no text is sent',
      ),
      check(
        'a repair that is waiting',
        'the customer answers',
        'the board shows the answer, and the bike stays in waiting until a mechanic puts it back on a stand',
      ),
    ],
  },
];
