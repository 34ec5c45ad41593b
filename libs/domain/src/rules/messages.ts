import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { Payload } from '../events/catalogue.js';
import type { Answer } from '../events/conversation.js';
import { entryAgent } from '../flow.js';
import { limits } from '../limits.js';
import { find } from '../state/project.js';
import { listed } from '../text.js';
import { charactersOf, isBusy, type Seat, startTurn, turnInProgress } from './turns.js';

type Message = Omit<Payload<'chat.message'>, 'toAgent'>;

/** An idle agent starts its turn in the same commit. A busy one finds the message in its queue. */
export function sendMessage(seat: Seat, message: Message, context: Context): Decision {
  const { session, agent, lane } = seat;
  const offScript = leavesTheScript(seat, message);
  if (offScript) return offScript;
  if (charactersOf(message) > limits.messageCharacters) {
    return refuse(
      'message_too_long',
      `A message and its documents together may hold ${limits.messageCharacters.toLocaleString('en')} characters. Send them in parts.`,
    );
  }
  if (lane.queue.filter((prompt) => prompt.kind === 'message').length >= limits.queuedMessages) {
    return refuse(
      'queue_full',
      `${limits.queuedMessages} messages are already waiting for ${agent}. Wait for its turn to end, or stop it.`,
    );
  }

  const sent = eventsAt(context, session)('chat.message', { ...message, toAgent: agent });
  if (isBusy(lane)) return { id: sent.id, events: [sent] };
  const prompts = [{ id: sent.id, kind: 'message', text: message.text } as const];
  return { id: sent.id, events: [sent, ...startTurn(seat, prompts, context.newId)] };
}

/** The answers reach the agent as one message. A question may be skipped, and a select takes any answer. */
export function answerForm(seat: Seat, formId: string, answers: Answer[], context: Context): Decision {
  const form = find(seat.session.forms, formId);
  if (form?.agent !== seat.agent)
    return refuse('form_not_found', `${seat.agent} asked no such questions here.`);
  if (form.answered) {
    return refuse(
      'already_answered',
      'These questions were answered, or have been overtaken. Send a message to add to that.',
    );
  }

  const ids = form.questions.map((question) => question.id);
  const given = new Map(answers.map(({ id, answer }) => [id, answer]));
  if (given.size < answers.length || answers.some(({ id }) => !ids.includes(id))) {
    return refuse('invalid_answers', `Answer each question at most once, by its id: ${listed(ids)}.`);
  }
  const text = form.questions.map(({ id, label }) => `${label}\n→ ${given.get(id) ?? '—'}`).join('\n\n');
  if (text.length > limits.messageCharacters) {
    return refuse('invalid_answers', `Together the answers may hold ${limits.messageCharacters} characters.`);
  }
  return sendMessage(seat, { text, formId, answers }, context);
}

/** A script must never answer a person's own idea, so the worked example takes only its own lines. */
function leavesTheScript({ project, agent, lane }: Seat, message: Message): Decision | undefined {
  if (!project.script) return undefined;
  const [next] = message.documents ? [] : project.script;
  const words = ({ text, answers }: Partial<Message>) =>
    answers?.map(({ answer }) => answer).join('\n') ?? text;
  if (agent !== entryAgent || !next || words(next) !== words(message)) {
    return refuse(
      'scripted_example',
      'The worked example replays a script, so it takes only its next line. Create a project for your own idea.',
    );
  }
  if (isBusy(lane)) return turnInProgress;
  if (lane.lastTurn && lane.lastTurn.outcome !== 'done') {
    return refuse(
      'scripted_example',
      'Retry the interrupted turn before sending the next line of the example.',
    );
  }
  return undefined;
}
