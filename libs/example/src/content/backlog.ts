import { booking } from './stories/booking.js';
import { workshopDay } from './stories/workshop-day.js';
import { extraWork } from './stories/extra-work.js';
import { noNeedToRing } from './stories/no-need-to-ring.js';

/** Code gives keys in this order, and the modules and tasks cite them. */
export const epics = [
  { title: 'Take only the work that fits', stories: booking },
  { title: 'Run the workshop’s day', stories: workshopDay },
  { title: 'Get a clear yes for extra work', stories: extraWork },
  { title: 'Keep in touch without the phone', stories: noNeedToRing },
];
