import type { Reply } from '#scripted-model';
import { brief } from '../content/brief.js';
import { conversation, type Exchange } from '../content/conversation.js';
import type { Transcript } from '../transcript.js';

export function criativo(transcript: Transcript): Reply {
  if (transcript.events.includes('readiness')) {
    return {
      text: 'I am writing the brief around the lost bench time. The storage fee goes with it as an open question, so that nobody decides it for you.',
      calls: [{ name: 'write_brief', input: brief }],
    };
  }

  const exchange = conversation.findLast((candidate) => transcript.hasHeard(cueOf(candidate)));
  if (exchange && !isAnswered(exchange, transcript)) {
    const { reply, rules, questions } = exchange;
    return {
      text: reply,
      calls: [
        ...(rules ? [{ name: 'record_rules', input: { rules } }] : []),
        ...(questions ? [{ name: 'ask_questions', input: { questions } }] : []),
      ],
    };
  }
  if (exchange?.closing && !transcript.hasSaid(exchange.closing)) return { text: exchange.closing };
  return { text: 'I have nothing to add. In this example I can only answer the owner’s scripted lines.' };
}

/** A single line, so that it is also found where a restarted transcript holds the dialogue as JSON. */
const cueOf = ({ owner }: Exchange): string =>
  owner.answers?.at(-1)?.answer ?? owner.text?.split('\n')[0] ?? '';

function isAnswered({ reply, rules }: Exchange, { hasSaid, shown }: Transcript): boolean {
  return hasSaid(reply) || shown('rule').some(({ title }) => title === rules?.[0]?.title);
}
