// A checker that cannot fail proves nothing. Each case removes one safeguard from a copy of the built code.
import { report } from '../bench/figures.js';
import { groupBy } from './check-log.js';
import { playRound } from './round.js';

const mutants = [
  {
    safeguard: 'fencing',
    broken: 'doubled',
    mutation: {
      file: 'libs/agent/src/loop/run-turn.js',
      from: 'fence.holds = stage.turnIn(latest)?.steps === steps;',
      to: 'fence.holds = true;',
    },
  },
  {
    safeguard: 'the expected sequence',
    broken: 'seq',
    mutation: { file: 'libs/log/src/event-log.js', from: 'expect: { lastSubjectSequence: after },', to: '' },
  },
];

/**
 * Another replica takes a turn over within 5 s, and records its first step 2 s later. The first replica then
 * wakes with its own reply to that step, while the turn is still open: after its end the call would be dropped.
 */
const deck = [{ action: 'pause' as const, of: 'criativo', ms: 7_300, restMs: 2_000 }];
const round = { seed: '1', faults: 12, pipelines: 16, people: 32, seconds: 180, deck, replyMs: 2_000 };

// They take minutes, so they run only when asked for.
(process.env.CHAOS_MUTANTS ? describe : describe.skip)('the checker', () => {
  it.each(mutants)(
    'fails without $safeguard',
    async ({ safeguard, broken, mutation }) => {
      const byRule = groupBy(await playRound({ ...round, mutation }), ({ rule }) => rule);
      for (const [rule, [first, ...rest]] of byRule)
        report(`without ${safeguard}, ${rule}`, `${first.detail}, and ${rest.length} more`);
      expect([...byRule.keys()]).toContain(broken);
    },
    600_000,
  );

  it('passes the same round with both', async () => expect(await playRound(round)).toEqual([]), 600_000);
});
