import { z } from 'zod';
import { link } from './artifacts.js';

const ofClaim = { task: z.string(), claimId: z.string() };

export const evidence = z.object({
  commit: z.string().optional(),
  pullRequest: z.string().optional(),
  note: z.string().optional(),
});
export type Evidence = z.infer<typeof evidence>;

/** What those who carry out a plan report, and what they ask. */
export const progressEvents = {
  /** `links` are the task, its stories and their rules, as they were handed out. */
  'task.claimed': z.object({ ...ofClaim, client: z.string(), expiresAt: z.string(), links: z.array(link) }),
  'task.claim_renewed': z.object({ ...ofClaim, expiresAt: z.string() }),
  'task.released': z.object({ ...ofClaim, note: z.string().optional() }),
  'task.done': evidence.extend({ task: z.string(), client: z.string().optional() }),
  /** Without `agent`, none could be asked, and only a person can answer. */
  'inquiry.opened': z.object({
    text: z.string(),
    client: z.string(),
    task: z.string().optional(),
    agent: z.string().optional(),
  }),
  'inquiry.answered': z.object({ inquiryId: z.string(), text: z.string() }),
};
