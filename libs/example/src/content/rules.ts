export interface ExampleRule {
  title: string;
  description: string;
  kind?: 'constraint' | 'question';
  quote?: string;
}

// Code gives keys in order of creation, and the screens and stories cite them: the order here is fixed.

/** BR-1 to BR-3. */
export const bookingRules: ExampleRule[] = [
  {
    title: 'Customers book a drop-off day from their phone, with no account',
    description:
      'A customer picks a service and a day, and gives a name and a mobile number. Nothing else is asked, and there is nothing to sign up for or install.',
    quote: 'people picked a drop-off day on their phone, no account, just a name and a mobile number',
  },
  {
    title: 'A day takes at most 12 bench hours',
    description:
      'Each service has a fixed bench time, and a day holds 12 hours of it across both mechanics. A day without room for the chosen service cannot be booked.',
    quote:
      'We have 12 bench hours a day between us and every service takes a set time, so when a day is full, it is full',
  },
  {
    title: 'Two bench hours a day are kept for walk-ins',
    description:
      'Two of the 12 hours are never offered for booking, so that someone who turns up with an urgent repair can be served. That leaves 10 to book.',
    quote: 'keep two hours a day for walk-ins',
  },
];

/** BR-4 to BR-8. */
export const repairRules: ExampleRule[] = [
  {
    title: 'Extra work over €20 needs the customer’s approval before it starts',
    description:
      'When work beyond the booked service comes to more than €20, the customer gets a quote and the work waits for their yes. A message left is not a yes. At €20 or less the mechanic goes ahead.',
    quote: 'When it comes to more than €20',
  },
  {
    title: 'A quote unanswered for 24 hours moves the bike off the stand',
    description:
      'There are only two stands. When a quote has had no answer for 24 hours, the repair moves to waiting and its stand goes to the next bike.',
    quote: 'After 24 hours it comes off the stand and waits',
  },
  {
    title: 'Customers follow the repair through a private link',
    description:
      'Each repair has a link that only its customer is given. It shows one of five states: booked, checked in, on the stand, waiting or ready.',
    quote: 'booked, checked in, on the stand, waiting or ready, on a link only they have',
  },
  {
    title: 'A text message goes out when a quote needs an answer and when the bike is ready',
    description: 'The customer is texted at these two moments and at no other.',
    quote: 'Text them when we need an answer and when the bike is ready, and otherwise leave them in peace',
  },
  {
    title: 'The bike’s condition is recorded at check-in, with photos',
    description:
      'Before any work starts, a mechanic notes the state of the bike and photographs it, so that nobody has to argue about when a scratch appeared.',
    quote: 'note the state of the bike when it comes in, with photos',
  },
];

/** BR-9 to BR-12. */
export const boundaryRules: ExampleRule[] = [
  {
    title: 'Payment stays at the counter',
    description: 'Customers pay when they collect. There is no online payment and no deposit.',
    kind: 'constraint',
    quote: 'No paying online. People pay at the counter when they collect',
  },
  {
    title: 'Phone numbers are erased 12 months after the last repair',
    description:
      'The workshop keeps a customer’s number for 12 months after their last repair, and no longer.',
    kind: 'constraint',
    quote: 'erase the number 12 months after their last repair',
  },
  {
    title: 'Customers may move or cancel a booking until the evening before',
    description:
      'Until the evening before the drop-off day, a customer can move or cancel without ringing, and the bench time becomes free for someone else.',
  },
  {
    title: 'Is there a storage fee for bikes left uncollected?',
    description:
      'Some bikes stay for weeks after they are ready. The two mechanics have yet to agree on whether to charge, how much, and from when.',
    kind: 'question',
  },
];
