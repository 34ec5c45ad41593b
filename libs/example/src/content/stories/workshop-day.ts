import { check, type Story } from './story.js';

/** ST-4 to ST-7. */
export const workshopDay: Story[] = [
  {
    title: 'Run the day from one board',
    description:
      'As a mechanic, I see every bike by its state and move it on with one tap, so that keeping customers informed is no extra job.',
    priority: 1,
    rules: ['BR-2', 'BR-6'],
    screens: ['workshop-board'],
    criteria: [
      check(
        'bikes in each of the five states',
        'I open the board',
        'each is under its state, with today’s booked and walk-in hours above',
      ),
      check(
        'a checked-in bike',
        'I move it to on the stand',
        'the customer’s link shows the new state and its time',
      ),
      check(
        'someone who is not signed in as staff',
        'they open the board',
        'they see no repair and no customer',
      ),
    ],
  },
  {
    title: 'Check a bike in, with photos',
    description:
      'As a mechanic, I record the bike’s condition while the customer is there, so that we both know how it arrived.',
    priority: 2,
    rules: ['BR-8'],
    screens: ['check-in'],
    criteria: [
      check(
        'a booked bike',
        'I add photos, rate its frame, wheels, brakes and drivetrain, and finish',
        'it is checked in, and the record carries the time',
      ),
      check('a check-in with no photo', 'I try to finish', 'I am asked for one, and my notes are kept'),
    ],
  },
  {
    title: 'Take in a walk-in',
    description:
      'As a mechanic, I check in a bike that has no booking, so that a flat tyre gets fixed even on a full day.',
    priority: 2,
    rules: ['BR-2', 'BR-3'],
    screens: ['workshop-board', 'check-in'],
    criteria: [
      check(
        'a fully booked day with no walk-ins yet',
        'I check in a 30 min puncture with a name and a mobile number',
        'the board shows 30 min of the 2 walk-in hours used',
      ),
      check(
        'a day with all 12 hours taken',
        'I start another walk-in',
        'I am shown the next day with room instead',
      ),
    ],
  },
  {
    title: 'Change services and bench times ourselves',
    description:
      'As the owner, I adjust a service’s price or bench time, so that days fill as they really do. This can wait: the first release starts from a fixed list.',
    priority: 3,
    later: true,
    rules: ['BR-2'],
    screens: [],
    criteria: [
      check(
        'bookings for a 1 h 30 service',
        'I change it to 2 h',
        'new bookings take 2 h, and existing ones keep their time and price',
      ),
    ],
  },
];
