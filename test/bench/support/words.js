import { randomBytes, randomUUID } from 'node:crypto';

/** Text that never repeats, so that nothing gains by compressing or caching it. */
export const words = (length) =>
  `${randomBytes(length)
    .toString('base64')
    .replace(/[A-H+/]/g, ' ')
    .slice(0, length - 1)}.`;

/** The turn that is measured: a reply that records a rule, then one that does not. */
export const turnScript = ({ lastText, lastResults }) => ({
  text: words(800),
  deltas: 40,
  calls:
    lastText === '' && lastResults.length > 0
      ? []
      : [{ name: 'record_rules', input: { rules: [{ title: randomUUID(), description: words(200) }] } }],
});

/** The machine's monotonic clock, which every process reads alike. */
export const nowMs = () => Number(process.hrtime.bigint()) / 1e6;
