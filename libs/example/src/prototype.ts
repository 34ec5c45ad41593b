import { readFileSync } from 'node:fs';
import { packagePath } from '#settings';

const screens = [
  { id: 'book', name: 'Pick a service', rules: ['BR-1', 'BR-2', 'BR-9'] },
  { id: 'choose-day', name: 'Choose a day', rules: ['BR-1', 'BR-2', 'BR-3', 'BR-10'] },
  { id: 'booked', name: 'Booking confirmed', rules: ['BR-6', 'BR-11'] },
  { id: 'repair-status', name: 'Follow the repair', rules: ['BR-5', 'BR-6', 'BR-8'] },
  { id: 'approve-quote', name: 'Answer a quote', rules: ['BR-4', 'BR-5'] },
  { id: 'ready', name: 'Ready to collect', rules: ['BR-6', 'BR-7', 'BR-9'] },
  { id: 'workshop-board', name: 'Workshop board', rules: ['BR-2', 'BR-3', 'BR-5'] },
  { id: 'check-in', name: 'Check in a bike', rules: ['BR-8'] },
  { id: 'send-quote', name: 'Send a quote', rules: ['BR-4', 'BR-5', 'BR-7'] },
];

const personas = [
  {
    name: 'Commuter',
    goal: 'Get the bike back quickly, at a price agreed beforehand.',
    frustration: 'Has to ring for news, and learns about extra work at the counter.',
  },
  {
    name: 'Mechanic',
    goal: 'Spend the day on repairs, with a clear yes for anything extra.',
    frustration: 'Puts the tools down at every call to say that a bike is not ready yet.',
  },
];

const jornadas = [
  {
    title: 'Book a drop-off',
    persona: 'Commuter',
    steps: [
      { screen: 'book', action: 'Picks the standard service' },
      { screen: 'choose-day', action: 'Takes Thursday and leaves a name and mobile number' },
      { screen: 'booked', action: 'Keeps the private link' },
    ],
  },
  {
    title: 'Approve extra work and collect',
    persona: 'Commuter',
    steps: [
      { screen: 'repair-status', action: 'Sees that a quote needs an answer' },
      { screen: 'approve-quote', action: 'Looks at the photos and approves €58' },
      { screen: 'ready', action: 'Learns that the bike is ready and what to pay' },
    ],
  },
  {
    title: 'Take a bike in',
    persona: 'Mechanic',
    steps: [
      { screen: 'workshop-board', action: 'Opens the booking when the customer arrives' },
      { screen: 'check-in', action: 'Takes photos and notes the condition' },
    ],
  },
  {
    title: 'Ask before doing more',
    persona: 'Mechanic',
    steps: [
      { screen: 'workshop-board', action: 'Opens the job that is on the stand' },
      { screen: 'send-quote', action: 'Prices the worn parts and sends the quote' },
    ],
  },
];

const anotacoes = [
  {
    screen: 'book',
    text: 'Every service has a fixed bench time, even “Not sure”, so the next screen can tell which days have room.',
  },
  {
    screen: 'choose-day',
    text: 'Ten of the twelve bench hours can be booked; the other two are for walk-ins. Wednesday is not full, but this service does not fit in what is left.',
  },
  {
    screen: 'booked',
    text: 'Moving or cancelling until the evening before is an assumption. The workshop should confirm it and name the hour.',
  },
  {
    screen: 'repair-status',
    text: 'The heading answers “is my bike ready?”. Anything that needs the customer comes before the history.',
  },
  {
    screen: 'approve-quote',
    text: 'The amount is on the button, so the yes is to a price. Declining is just as near, and says what will stay unfixed.',
  },
  {
    screen: 'approve-quote',
    text: 'In this prototype, approving skips ahead to the finished repair; the state after a decline is not drawn.',
  },
  {
    screen: 'ready',
    text: 'The second text message opens this page. It mentions no storage fee, because that question (BR-12) is still open.',
  },
  {
    screen: 'workshop-board',
    text: 'The columns are the five states that customers see. Job 2409 moved to Waiting by itself, after 24 hours with no answer.',
  },
  { screen: 'check-in', text: 'Meant for a phone in one hand: photos first, then one tap for each part.' },
  {
    screen: 'send-quote',
    text: 'The mechanic sees the exact text message before it goes. Work of €20 or less needs no quote.',
  },
];

const resumo =
  'Six screens take a customer from booking to collection with no account and no phone call. ' +
  'Three give the mechanics their day, a check-in with photos, and a quote that gets a recorded answer.';

const readScreen = (id: string): string =>
  readFileSync(packagePath('libs', 'example', 'screens', `${id}.html`), 'utf8');

/** What the worked example's UX designer passes to `propose_prototype`. */
export function examplePrototype() {
  const telas = screens.map(({ id, name, rules }) => ({ id, name, html: readScreen(id), rules }));
  return structuredClone({ personas, jornadas, prototipo: { telas, anotacoes }, resumo });
}
