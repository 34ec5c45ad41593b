import { check, type Story } from './story.js';

/** ST-1 to ST-3. */
export const booking: Story[] = [
  {
    title: 'Book a drop-off day',
    description:
      'As a customer, I pick a service and a day on my phone, so that I know the workshop has time for my bike before I bring it.',
    priority: 1,
    rules: ['BR-1', 'BR-9'],
    screens: ['book', 'choose-day', 'booked'],
    criteria: [
      check(
        'a day with room for a standard service',
        'I book it with a name and a mobile number',
        'I see the day, the price and my private link, and was asked for no password or payment',
      ),
      check(
        'a mobile number with a digit missing',
        'I try to book',
        'nothing is booked, the number is pointed out, and my service and day are kept',
      ),
    ],
  },
  {
    title: 'Offer only the days that have room',
    description:
      'As a mechanic, I want bookings to stop when a day is full, so that bikes are ready when we said.',
    priority: 1,
    rules: ['BR-2', 'BR-3'],
    screens: ['choose-day'],
    criteria: [
      check(
        'a day with 9 of its 10 bookable hours taken',
        'a customer chooses a 1 h 30 service',
        'that day cannot be picked',
      ),
      check(
        'a day with 9 of its 10 bookable hours taken',
        'a customer books a 1 h service',
        'the booking succeeds and the day shows as full, with its 2 walk-in hours untouched',
      ),
      check(
        'room for one more service',
        'two customers confirm at the same moment',
        'one is booked and the other is asked to pick another day',
      ),
    ],
  },
  {
    title: 'Move or cancel a booking',
    description:
      'As a customer whose plans changed, I move or cancel from my link, so that I need not ring. The cut-off is assumed, and the workshop has yet to name the hour.',
    priority: 3,
    rules: ['BR-11'],
    screens: ['booked', 'choose-day'],
    criteria: [
      check(
        'a booking for Thursday',
        'I move it to Friday on Wednesday afternoon',
        'my link shows Friday, and Thursday gets the bench time back',
      ),
      check(
        'a booking for Thursday',
        'I cancel on Wednesday afternoon',
        'it leaves the board and its bench time can be booked again',
      ),
      check('a booking for today', 'I open my link', 'I can neither move nor cancel it there'),
    ],
  },
];
