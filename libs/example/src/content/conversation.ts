import type { Question, ScriptStep } from '#domain';
import { bookingRules, boundaryRules, type ExampleRule, repairRules } from './rules.js';

/** One line of the owner's, and all that Criativo does about it. */
export interface Exchange {
  owner: ScriptStep;
  reply: string;
  rules?: ExampleRule[];
  questions?: Question[];
  /** Said once the rules are recorded, where no form has ended the turn. */
  closing?: string;
}

const form: (Question & { answer: string })[] = [
  {
    id: 'approval',
    label: 'When should a mechanic stop and ask before doing extra work?',
    type: 'select',
    options: [
      'Always, whatever it costs',
      'When it comes to more than €20',
      'When it comes to more than €50',
    ],
    answer: 'When it comes to more than €20',
  },
  {
    id: 'silence',
    label: 'You ask, and the customer does not answer. What happens to the bike?',
    type: 'text',
    answer: 'We only have two stands. After 24 hours it comes off the stand and waits.',
  },
  {
    id: 'news',
    label: 'What would a customer need to know in order not to ring?',
    type: 'textarea',
    answer:
      'Just where it is: booked, checked in, on the stand, waiting or ready, on a link only they have. ' +
      'Text them when we need an answer and when the bike is ready, and otherwise leave them in peace.',
  },
  {
    id: 'disputes',
    label: 'Apart from the bill, what else gets argued about at the counter?',
    type: 'textarea',
    answer:
      'Scratches that were already there. We should note the state of the bike when it comes in, with photos.',
  },
  {
    id: 'success',
    label: 'Three months in, what numbers would tell you that it worked?',
    type: 'textarea',
    answer: 'Five of those calls a day instead of twenty. Nothing written off; now it is about €200 a month.',
  },
];

export const conversation: Exchange[] = [
  {
    owner: {
      text: 'I need an app for Roda Livre, our bicycle workshop. We are just two mechanics, but the big shop across town has one and I think we are falling behind.',
    },
    reply:
      'An app may turn out to be the answer, but I would not start there. Most people get a bike fixed once or twice a year, and few will install anything for that. I would rather find out what is costing you.\n\n' +
      'Think of the last day that ended badly at the workshop. What happened, and what do you wish had happened instead?',
  },
  {
    owner: {
      text:
        'Last Saturday. The phone rang about twenty times, as it does most days, always “is my bike ready?”, and each time one of us put the tools down for five minutes. Half of those bikes were late because we say yes to everyone who turns up. Then a customer refused to pay for a chain we had fitted after leaving a voicemail.\n\n' +
        'I wish people picked a drop-off day on their phone, no account, just a name and a mobile number. We have 12 bench hours a day between us and every service takes a set time, so when a day is full, it is full. But keep two hours a day for walk-ins. Someone with a flat on the way to work cannot book ahead.',
    },
    reply:
      'Twenty calls at five minutes each is an hour and forty a day away from the bench. And I hear three problems in that Saturday: you take on more than fits, customers cannot see where their bike is, and extra work starts without a yes. The first feeds the second. None of them needs anything installed.\n\n' +
      'You have just told me how to fix the first, so I am writing that down in your words. For the other two I need some decisions that only you can make.',
    rules: bookingRules,
    questions: form.map(({ answer, ...question }) => question),
  },
  {
    owner: { answers: form.map(({ id, answer }) => ({ id, answer })) },
    reply:
      'Those are sharp enough to build from, and you can check both numbers with a tally by the phone and the till.',
    rules: repairRules,
    closing:
      'One consequence to be sure of: with a €20 line, a brake cable just gets done, while Saturday’s chain, once you add the fitting, would have waited for a yes.\n\n' +
      'Now the limits. Should any money change hands online? You will be holding phone numbers, so how long do you really need them? And what can this cost you each month?',
  },
  {
    owner: {
      text: 'No paying online. People pay at the counter when they collect, and that works. I do not want to sit on anyone’s details either: erase the number 12 months after their last repair. It has to run for under €40 a month, and neither of us will look after a computer. Oh, and some bikes sit here for weeks once they are ready. We have talked about charging for storage, but we do not agree.',
    },
    reply:
      'Keeping payment at the counter makes this a good deal smaller. The storage fee is for the two of you to settle, so I am leaving it as an open question; nothing else waits on it.',
    rules: boundaryRules,
    closing:
      'Here is the need as I understand it: **give two mechanics their bench time back**, by taking only the work that fits, letting customers see their repair without ringing, and getting a recorded yes before extra work. It has worked when status calls fall from twenty a day to five and nothing is written off, for under €40 a month.\n\n' +
      'One rule is my guess, and is marked as assumed: that customers can move or cancel until the evening before (BR-11). Without it they would ring you to do so.\n\n' +
      'If that is the need, press **I’m ready — the need is validated** and I will write the brief.',
  },
];
