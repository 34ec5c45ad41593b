import { z } from 'zod';
import { link } from './artifacts.js';

/** A `partial` change reached its end, but passed over an agent whose handoff was declined. */
export const changeOutcome = z.enum(['done', 'partial', 'stopped']);

const ofChange = { changeId: z.string() };

export const changeEvents = {
  /** `sources` are the changed items, at the versions that the work was made against. */
  'change.applied': z.object({ ...ofChange, sources: z.array(link) }),
  /** Without `isActive`, the agent's update waits for a person to accept a handoff to it. */
  'change.assigned': z.object({ ...ofChange, agent: z.string(), isActive: z.boolean() }),
  'change.ended': z.object({ ...ofChange, outcome: changeOutcome }),
};
