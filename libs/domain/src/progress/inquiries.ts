import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { Payload } from '../events/catalogue.js';
import { itemOf } from '../items/queries.js';
import { limits } from '../limits.js';
import { sessionWith } from '../rules/sessions.js';
import { answersInquiry } from '../state/apply-conversation.js';
import type { Inquiry } from '../state/apply-progress.js';
import { type Feature, find, type Project } from '../state/project.js';

export const inquiryNotFound = refuse(
  'question_not_found',
  'This project has no such question. Check its id.',
);

export const unansweredInquiries = (project: Project): Inquiry[] =>
  Object.values(project.inquiries).filter(({ answers }) => answers.length === 0);

/** The agent is asked only where a person has let it in. People can answer in any case. */
export function openInquiry(
  project: Project,
  feature: Feature,
  inquiry: Payload<'inquiry.opened'>,
  context: Context,
): Decision {
  if (inquiry.task !== undefined && !itemOf(project, 'task', inquiry.task)) {
    return refuse('task_not_found', 'This project has no such task. Use a key such as TK-1.');
  }
  if (unansweredInquiries(project).length >= limits.openInquiries) {
    return refuse(
      'queue_full',
      `${limits.openInquiries} questions already wait for an answer. Wait for those.`,
    );
  }
  const { agent = '' } = inquiry;
  const active = sessionWith(project, feature.id, agent);
  // A further turn would take the place of one that waits for a retry, and a script answers only its own lines.
  const last = active?.lanes[agent]?.lastTurn;
  const canAnswer = (!last || last.outcome === 'done' || answersInquiry(last)) && !project.script;
  const session = canAnswer ? active : undefined;
  const event = eventsAt(context, { featureId: feature.id, sessionId: session?.sessionId ?? null });
  const opened = event('inquiry.opened', { ...inquiry, agent: session && inquiry.agent });
  return { id: opened.id, events: [opened] };
}

export function answerInquiry(project: Project, inquiryId: string, text: string, context: Context): Decision {
  const inquiry = find(project.inquiries, inquiryId);
  if (!inquiry) return inquiryNotFound;
  return {
    events: [
      eventsAt(context, { featureId: inquiry.featureId, sessionId: null })('inquiry.answered', {
        inquiryId,
        text,
      }),
    ],
  };
}

/** Whether the agent that was asked has yet to finish its reply. */
export function isBeingAnswered(project: Project, { id, sessionId = '', agent = '' }: Inquiry): boolean {
  const lane = project.sessions[sessionId]?.lanes[agent];
  return [...(lane?.turn?.prompts ?? []), ...(lane?.queue ?? [])].some((prompt) => prompt.id === id);
}
