export const planSummary =
  'Booking, the board and the private link come first: with those the workshop can already answer “is my bike ready?” without the phone. ' +
  'Quotes follow, to stop the write-offs. Texting starts early because it is the only part that waits on someone else: the owner has to open an account with an SMS provider. ' +
  'Moving and cancelling come late, since they rest on an assumption (BR-11).';

export const tasks = [
  {
    id: 'repair',
    title: 'Start the application with a repair and its five states',
    description:
      'Set up Django on SQLite with tests and a deploy to the host (ADR-1). Add the repair with its customer, job number, private token (ADR-2) and timed state changes. Done when the deployed site answers, and tests show that an impossible change, such as booked to ready, is refused.',
    module: 'repairs',
    stories: ['ST-4', 'ST-11'],
    dependsOn: [],
    size: 'M',
  },
  {
    id: 'capacity',
    title: 'Decide whether a day has room',
    description:
      'Load the five services with their prices and bench times, and the opening days, Tuesday to Saturday. Offer one operation that checks for room and books in the same transaction, against 10 bookable and 2 walk-in hours. Done when ST-2’s criteria pass, the two simultaneous bookings included.',
    module: 'bookings',
    stories: ['ST-2'],
    dependsOn: ['repair'],
    size: 'M',
  },
  {
    id: 'texts',
    title: 'Queue and send text messages',
    description:
      'Add the table of queued texts and the once-a-minute command (ADR-3), with the provider behind one function and a fake for tests. Retry failures, then mark them as undelivered. Done when a text reaches a real phone, and a provider outage loses none.',
    module: 'texts',
    stories: ['ST-8', 'ST-12'],
    dependsOn: ['repair'],
    size: 'M',
  },
  {
    id: 'booking',
    title: 'Let customers book from a phone',
    description:
      'Build the book, choose-day and booked screens on the booking operation. Days without room are shown but cannot be picked. Done when ST-1’s criteria pass at a width of 390 px.',
    module: 'customer-pages',
    stories: ['ST-1', 'ST-2'],
    dependsOn: ['capacity'],
    size: 'M',
  },
  {
    id: 'board',
    title: 'Build the workshop board behind a staff sign-in',
    description:
      'Build the workshop-board screen: five columns, the day’s hours, and one tap to move a repair on. Show undelivered texts, and warn when the minute command has stopped (ADR-3). Done when a mechanic can take a repair through its states and a visitor sees nothing.',
    module: 'staff-pages',
    stories: ['ST-4'],
    dependsOn: ['capacity', 'texts'],
    size: 'M',
  },
  {
    id: 'status',
    title: 'Show the repair on its private link, and text when it is ready',
    description:
      'Build the repair-status and ready screens, and queue the text when a repair becomes ready. Done when a move on the board shows on the link, ready sends exactly one text, and a wrong token reveals nothing.',
    module: 'customer-pages',
    stories: ['ST-11', 'ST-12'],
    dependsOn: ['booking', 'board'],
    size: 'M',
  },
  {
    id: 'quotes',
    title: 'Record extra work, quotes and their deadline',
    description:
      'Add lines of extra work, the €20 line on their running total, a quote that can be answered once, and its text. Have the minute command move a repair to waiting after 24 hours. Done when tests with a controlled clock cover €20.00, €20.01 and both sides of the deadline.',
    module: 'quotes',
    stories: ['ST-8', 'ST-9', 'ST-10'],
    dependsOn: ['texts', 'board'],
    size: 'M',
  },
  {
    id: 'check-in',
    title: 'Check in booked bikes and walk-ins, with photos',
    description:
      'Build the check-in screen, for a booking or a walk-in. Shrink photos and drop their location data on upload, and show the condition record on the private link. Done when the criteria of ST-5 and ST-6 pass with a phone’s camera.',
    module: 'staff-pages',
    stories: ['ST-5', 'ST-6', 'ST-11'],
    dependsOn: ['status'],
    size: 'L',
  },
  {
    id: 'answer',
    title: 'Let customers approve or decline a quote',
    description:
      'Build the approve-quote screen, put an open quote at the top of repair-status, and add approved work to the total on ready. Done when ST-9’s criteria pass, and merely opening the link approves nothing.',
    module: 'customer-pages',
    stories: ['ST-9', 'ST-11', 'ST-12'],
    dependsOn: ['status', 'quotes'],
    size: 'M',
  },
  {
    id: 'send-quote',
    title: 'Let mechanics send a quote from the stand',
    description:
      'Build the send-quote screen, with the photo upload from check-in and a preview of the text. Show open, answered and overdue quotes on the board. Done when the criteria of ST-8 and ST-10 pass from the mechanic’s side.',
    module: 'staff-pages',
    stories: ['ST-8', 'ST-10'],
    dependsOn: ['quotes', 'check-in'],
    size: 'M',
  },
  {
    id: 'move',
    title: 'Let customers move or cancel a booking',
    description:
      'Add moving and cancelling to the booked screen. A move takes the new day and frees the old one in one transaction. Keep the cut-off hour in one setting, since the workshop has yet to confirm it. Done when ST-3’s criteria pass.',
    module: 'customer-pages',
    stories: ['ST-3'],
    dependsOn: ['answer'],
    size: 'S',
  },
  {
    id: 'retention',
    title: 'Erase old phone numbers, and back up nightly',
    description:
      'Have the minute command erase numbers from repairs and stored texts 12 months after the last repair. Copy the database and photos off the host each night, keeping 7 days. Done when ST-13’s criteria pass and a backup has been restored once.',
    module: 'repairs',
    stories: ['ST-13'],
    dependsOn: ['check-in'],
    size: 'M',
  },
];
