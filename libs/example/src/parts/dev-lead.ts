import type { Reply } from '#scripted-model';
import { planSummary, tasks } from '../content/plan.js';
import type { Transcript } from '../transcript.js';

const propose = (newTasks: typeof tasks) => [
  { name: 'propose_execution_plan', input: { summary: planSummary, tasks: newTasks } },
];

export function devLead({ events, shown, saved }: Transcript): Reply {
  if (saved('propose_execution_plan').length === 0 && shown('plan').length === 0) {
    return {
      text: 'I ordered the work so that booking and the private link are usable halfway through, which is when the phone should start to go quiet. The one thing that I need from you early is an account with an SMS provider.',
      calls: propose(tasks),
    };
  }
  if (events.includes('denial')) {
    return {
      text: 'This example replays a script, so I cannot take your reason into account. In a project of your own, the dev lead would rework the plan around it. Here is the same plan again.',
      // Tasks that a call leaves out stay as they are.
      calls: propose([]),
    };
  }
  return { text: 'This adds no work that the tasks do not cover, so the plan stands as it is.' };
}
