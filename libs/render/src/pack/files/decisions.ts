import { type Block, bullets, facts, heading, joined, prose, section } from '../markdown.js';
import { callouts, staleMarks, titled } from '../marks.js';
import type { Pack } from '../pack.js';

export function decisions(pack: Pack): Block {
  const { words } = pack;
  return pack.decisions.map((record) => [
    heading(2, titled(record)),
    callouts(staleMarks(pack, record)),
    facts([[words.rules, joined(record.rules)]]),
    section(3, words.context, prose(record.context)),
    section(3, words.decision, prose(record.decision)),
    section(3, words.consequences, prose(record.consequences)),
    section(3, words.alternatives, bullets(record.alternatives)),
  ]);
}
