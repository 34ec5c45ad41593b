import { unrecordedText, withDelta, withEvent } from './live-text.js';

const turnId = 'turn';
const delta = (callId: string, offset: number, text: string) => (turns) =>
  withDelta(turns, { agent: 'po', turnId, callId, offset, text });
const event = (type: string, text?: string) => (turns) =>
  withEvent(turns, { type, payload: { turnId, text } } as any);
const response = (text: string) => event('agent.response', text);

test.each([
  ['deltas join up', [delta('a', 0, 'One '), delta('a', 4, 'two')], 'One two'],
  ['a repeat is dropped', [delta('a', 0, 'One'), delta('a', 0, 'One')], 'One'],
  ['a missed start is marked', [delta('a', 4, 'two')], '… two'],
  ['a gap is marked', [delta('a', 0, 'One'), delta('a', 8, 'three')], 'One … three'],
  ['another call voids the one before', [delta('a', 0, 'One'), delta('b', 0, 'Uno')], 'Uno'],
  ['the recorded reply takes over', [delta('a', 0, 'One.Two'), response('One.\n\nTwo.')], ''],
  [
    'a delta behind its reply adds nothing',
    [delta('a', 0, 'One '), response('One two'), delta('a', 4, 'two')],
    '',
  ],
  [
    'a reply behind the next call leaves that call',
    [delta('a', 0, 'One'), delta('b', 0, 'Next'), response('One')],
    'Next',
  ],
  ['a delta behind the end of its turn adds nothing', [event('turn.ended'), delta('a', 0, 'One')], ''],
])('%s', (_, steps, shown) => {
  const turns = [event('turn.started'), ...steps].reduce((state, step) => step(state), {});
  expect(unrecordedText(turns[turnId])).toBe(shown);
});
