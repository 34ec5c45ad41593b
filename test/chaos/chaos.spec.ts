import { everyKind } from './faults.js';
import { playRound } from './round.js';

const {
  CHAOS_SEED = '1',
  CHAOS_FAULTS = 12,
  CHAOS_PIPELINES = 12,
  CHAOS_PEOPLE = 6,
  CHAOS_ONLY = '',
  CHAOS_KEEP,
} = process.env;
const [faults, pipelines, people] = [CHAOS_FAULTS, CHAOS_PIPELINES, CHAOS_PEOPLE].map(Number);
const deck = everyKind.filter(({ action, of }) => `${action} ${of}`.includes(CHAOS_ONLY));
if (deck.length === 0) throw new Error('CHAOS_ONLY must name a fault, as "nats" or "pause service" does');
/** Only there to turn a hang into a failure. */
const seconds = 120 + 10 * faults + 2 * pipelines;

it(
  'keeps every promise while services, NATS nodes and PostgreSQL are killed and paused',
  async () => {
    const round = { seed: CHAOS_SEED, faults, pipelines, people, seconds, deck, keepIn: CHAOS_KEEP };
    expect(await playRound(round)).toEqual([]);
  },
  (seconds + 600) * 1000,
);
