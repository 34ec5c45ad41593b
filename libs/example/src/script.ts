import type { Reply, Script } from '#scripted-model';
import { arquiteto } from './parts/arquiteto.js';
import { criativo } from './parts/criativo.js';
import { devLead } from './parts/dev-lead.js';
import { po } from './parts/po.js';
import { uxDesigner } from './parts/ux-designer.js';
import { webDesigner } from './parts/web-designer.js';
import { readTranscript, type Transcript } from './transcript.js';

/** Each agent's part, by a tool that only that agent has. */
const parts = new Map<string, (transcript: Transcript) => Reply>([
  ['record_rules', criativo],
  ['write_backlog', po],
  ['propose_prototype', uxDesigner],
  ['create_module_map', arquiteto],
  ['propose_execution_plan', devLead],
  ['edit_file', webDesigner],
]);

/** Replays the worked example's model-written replies. It keeps no state: each request says where it is. */
export const exampleScript: Script = ({ body, toolNames }) =>
  paced(replyTo(readTranscript(body.messages), toolNames));

function replyTo(transcript: Transcript, toolNames: string[]): Reply {
  if (transcript.refusal !== undefined) {
    return {
      text: `This step of the example was refused, and a script cannot mend it, so I am stopping here. The reason given:\n\n${transcript.refusal}`,
    };
  }
  const [part] = toolNames.flatMap((name) => parts.get(name) ?? []);
  return part?.(transcript) ?? { text: 'The worked example has no script for this agent.' };
}

/** Half a second for a line, and just under a second for a long reply. */
function paced(reply: Reply): Reply {
  const deltas = Math.min(20 + Math.floor((reply.text?.length ?? 0) / 30), 36);
  return { ...reply, deltas, deltaDelayMs: 25 };
}
