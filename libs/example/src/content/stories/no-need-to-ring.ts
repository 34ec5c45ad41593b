import { check, type Story } from './story.js';

/** ST-11 to ST-13. */
export const noNeedToRing: Story[] = [
  {
    title: 'Follow the repair through a private link',
    description: 'As a customer, I open my link and see where my bike is, so that I have no reason to ring.',
    priority: 1,
    rules: ['BR-6', 'BR-8'],
    screens: ['repair-status'],
    criteria: [
      check(
        'my bike is on the stand',
        'I open my link',
        'that is the first thing I read, with the earlier steps and the check-in photos below, and no sign-in',
      ),
      check(
        'a quote that needs my answer',
        'I open my link',
        'its amount and deadline come before the history',
      ),
      check('a link with one character changed', 'someone opens it', 'it shows nothing about any repair'),
    ],
  },
  {
    title: 'Hear when the bike is ready',
    description:
      'As a customer, I get a text when my bike is done, so that I come once and know what I will pay.',
    priority: 1,
    rules: ['BR-7', 'BR-9'],
    screens: ['ready'],
    criteria: [
      check(
        'a €65 service with €58 of approved extra work',
        'a mechanic marks it ready',
        'I get one text, and its link shows €123 to pay at the counter, with no way to pay online',
      ),
      check(
        'a text that cannot be delivered',
        'sending has failed for good',
        'the board says so on that repair, so that a mechanic can ring',
      ),
    ],
  },
  {
    title: 'Erase phone numbers after 12 months',
    description:
      'As the owner, I want old numbers to go without my remembering, so that we hold only what we need.',
    priority: 2,
    rules: ['BR-10'],
    screens: [],
    criteria: [
      check(
        'a customer whose last repair ended 12 months ago',
        'that day ends',
        'their number is gone from every repair and every stored text, and the repairs remain',
      ),
      check(
        'a customer with one repair 13 months ago and another 2 months ago',
        'old numbers are erased',
        'theirs is kept',
      ),
    ],
  },
];
