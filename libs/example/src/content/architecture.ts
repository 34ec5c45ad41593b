export const modules = [
  {
    name: 'customer-pages',
    stack: 'Django templates',
    responsibility: 'Booking, and everything behind a private link. Holds no rules of its own.',
    dependsOn: ['bookings', 'quotes', 'repairs'],
    stories: ['ST-1', 'ST-3', 'ST-9', 'ST-11', 'ST-12'],
  },
  {
    name: 'staff-pages',
    stack: 'Django templates and sign-in',
    responsibility: 'The board, check-in and quoting, for a phone in one hand.',
    dependsOn: ['bookings', 'quotes', 'repairs'],
    stories: ['ST-4', 'ST-5', 'ST-6', 'ST-8'],
  },
  {
    name: 'bookings',
    stack: 'Django app',
    responsibility: 'Owns services and bench hours, and alone decides whether a day has room.',
    dependsOn: ['repairs'],
    stories: ['ST-1', 'ST-2', 'ST-3', 'ST-6'],
  },
  {
    name: 'quotes',
    stack: 'Django app',
    responsibility: 'Owns extra work: the €20 line, the recorded answer and the 24-hour deadline.',
    dependsOn: ['repairs', 'texts'],
    stories: ['ST-8', 'ST-9', 'ST-10'],
  },
  {
    name: 'repairs',
    stack: 'Django app, SQLite, photos on disk',
    responsibility: 'Owns each repair: its state, private link, condition record and phone number.',
    dependsOn: ['texts'],
    stories: ['ST-4', 'ST-5', 'ST-11', 'ST-12', 'ST-13'],
  },
  {
    name: 'texts',
    stack: 'Django app, SMS provider’s API',
    responsibility: 'Queues and sends text messages. The only module that knows the provider.',
    dependsOn: [],
    stories: ['ST-8', 'ST-12', 'ST-13'],
  },
];

export const c4 = {
  systemName: 'Roda Livre',
  description: 'One small website for booking a repair, following it and agreeing to extra work.',
  actors: [
    { name: 'Customer', kind: 'person', description: 'Books, follows the repair and answers quotes' },
    { name: 'Mechanic', kind: 'person', description: 'Checks bikes in, quotes and marks them ready' },
    { name: 'SMS provider', kind: 'system', description: 'Delivers the quote and “ready” texts' },
    { name: 'Backup storage', kind: 'system', description: 'Keeps a nightly copy of the data and photos' },
  ],
};

export const image = {
  image: 'python:3.13-slim-bookworm',
  rationale:
    'Python with SQLite built in is all that the Django application and its tests need. There is no front-end build and no database server.',
  cpus: 1,
  memoryMb: 1024,
};

export const decisions = [
  {
    title: 'One server-rendered application on SQLite',
    context:
      'Ten bookable hours is about seven repairs a day. The budget is €40 a month, nobody at the workshop will look after a server, and customers must have nothing to install.',
    decision:
      'Build one Django application that serves plain pages, on a managed host with a persistent disk for SQLite and the photos. Check a day’s room and save the booking in one write transaction.',
    consequences:
      'There is one thing to deploy, and SQLite’s single writer settles the race for a day’s last hour. It cannot run as two copies, so a deploy means a short outage, and losing the disk loses everything since the nightly backup. Look again if a second workshop opens.',
    alternatives: [
      'A native app: customers would have to install it for one or two visits a year',
      'Managed Postgres: a second service to pay for, with nothing to gain at this load',
      'An off-the-shelf booking service: it covers the calendar, but the write-offs come from quotes',
    ],
    rules: ['BR-1', 'BR-2', 'BR-3'],
  },
  {
    title: 'The private link is the customer’s only credential',
    context: 'Customers have no account, yet their page shows photos of their bike and can approve spending.',
    decision:
      'Give each repair a random 128-bit token, unrelated to its job number. Pages and photos are served only with it, mask the phone number and are kept out of search engines. Answering a quote takes a form submission, so a link preview cannot approve anything. Staff sign in with a password.',
    consequences:
      'One tap leads from the text to the answer. Anyone who is forwarded the link can answer too, which is acceptable because payment happens face to face. A customer who loses the link before the first text has to ask the workshop for it.',
    alternatives: [
      'A code by text on each visit: more texts than BR-7 allows, and each costs money',
      'Job number plus phone number: job numbers run in sequence and phone numbers are no secret',
    ],
    rules: ['BR-1', 'BR-4', 'BR-6', 'BR-9'],
  },
  {
    title: 'Texts and deadlines run from the database, once a minute',
    context:
      'Three things happen with nobody at a screen: texts go out, quotes run past 24 hours and old numbers are erased. A mechanic must never wait on the SMS provider.',
    decision:
      'Save each text in the same transaction as the change that causes it. One command, run every minute and safe to repeat, sends what is queued, moves overdue quotes to waiting and erases old numbers.',
    consequences:
      'A restart loses nothing, and there is no queue server. A text may be a minute late, or go twice after a crash in mid-send. If the command stops, all three stop unnoticed, so the board warns when it has not run for ten minutes. An erased number lives on in backups until they expire, after 7 days.',
    alternatives: [
      'Sending during the request: a provider outage would block the board or lose the text',
      'Celery and Redis: two more processes, for about ten texts a day',
    ],
    rules: ['BR-5', 'BR-7', 'BR-10'],
  },
];
