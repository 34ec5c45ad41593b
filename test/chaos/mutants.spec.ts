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

/** Long enough for another replica to take a turn over, after which the first wakes with its reply. */
const deck = ['criativo', 'po', 'arquiteto'].map((of) => ({
  action: 'pause' as const,
  of,
  ms: 9_000,
  restMs: 2_000,
}));

// They take minutes, so they run only when asked for.
(process.env.CHAOS_MUTANTS ? it : it.skip).each(mutants)(
  'the checker fails without $safeguard',
  async ({ safeguard, broken, mutation }) => {
    const round = { seed: '1', faults: 12, pipelines: 16, people: 16, seconds: 90, deck, mutation };
    const byRule = groupBy(await playRound(round), ({ rule }) => rule);
    for (const [rule, [first, ...rest]] of byRule)
      report(`without ${safeguard}, ${rule}`, `${first.detail}, and ${rest.length} more`);
    expect([...byRule.keys()]).toContain(broken);
  },
  600_000,
);
