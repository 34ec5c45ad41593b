import type { Actor, Payload, ProjectEvent } from '../events/catalogue.js';
import { soleItem } from '../items/queries.js';
import type { Project } from './project.js';

/** The log keeps the older ones. */
const answeredInquiriesKept = 200;

export type Claim = Omit<Payload<'task.claimed'>, 'task'> & { by: Actor };

/** How far the plans have been carried out. */
export interface Progress {
  /** By feature: the version of each task in the plan that was last approved. */
  approved: Record<string, Record<string, number>>;
  /** By task. One that has expired stays until another takes its place. */
  claims: Record<string, Claim>;
  done: Record<string, Omit<Payload<'task.done'>, 'task'> & { by: Actor; at: string }>;
}

/** A question from whoever carries out the plan. */
export interface Inquiry extends Payload<'inquiry.opened'> {
  id: string;
  featureId: string;
  sessionId?: string;
  by: Actor;
  createdAt: string;
  answers: { by: Actor; text: string; createdAt: string }[];
}

export function applyToProgress(project: Project, event: ProjectEvent): void {
  const { progress } = project;
  const { actor: by, createdAt } = event;
  switch (event.type) {
    case 'proposed_action.approved': {
      const feature = project.features[event.featureId ?? ''];
      const tasks = (feature && soleItem(project, feature, 'plan')?.tasks) ?? [];
      if (feature)
        progress.approved[feature.id] = Object.fromEntries(tasks.map(({ key, version }) => [key, version]));
      break;
    }
    case 'task.claimed': {
      const { task, ...claim } = event.payload;
      progress.claims[task] = { ...claim, by };
      break;
    }
    case 'task.claim_renewed':
      Object.assign(progress.claims[event.payload.task] ?? {}, { expiresAt: event.payload.expiresAt });
      break;
    case 'task.released':
      Reflect.deleteProperty(progress.claims, event.payload.task);
      break;
    case 'task.done': {
      const { task, ...evidence } = event.payload;
      Reflect.deleteProperty(progress.claims, task);
      progress.done[task] = { ...evidence, by, at: createdAt };
      break;
    }
    case 'inquiry.opened':
      openInquiry(project, event);
      break;
    case 'inquiry.answered':
      project.inquiries[event.payload.inquiryId]?.answers.push({ by, text: event.payload.text, createdAt });
      break;
    case 'agent.response': {
      const [prompt] =
        project.sessions[event.sessionId ?? '']?.lanes[event.payload.agent]?.turn?.prompts.slice(-1) ?? [];
      // Code's word that the agent is waiting for its inputs answers nothing.
      if (prompt?.kind === 'inquiry' && !event.payload.awaiting)
        project.inquiries[prompt.id]?.answers.push({ by, text: event.payload.text, createdAt });
      break;
    }
    default:
  }
}

function openInquiry(project: Project, event: ProjectEvent<'inquiry.opened'>): void {
  const { id, featureId, sessionId, actor: by, createdAt, payload } = event;
  if (!featureId) return;
  const answered = Object.values(project.inquiries).filter(({ answers }) => answers.length > 0);
  for (const old of answered.slice(0, -answeredInquiriesKept))
    Reflect.deleteProperty(project.inquiries, old.id);

  project.inquiries[id] = {
    ...payload,
    id,
    featureId,
    sessionId: sessionId ?? undefined,
    by,
    createdAt,
    answers: [],
  };
  const lane = project.sessions[sessionId ?? '']?.lanes[payload.agent ?? ''];
  lane?.queue.push({ id, kind: 'inquiry', text: payload.text, task: payload.task });
}
