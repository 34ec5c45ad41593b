import { type Block, bullets, prose, section } from '../markdown.js';
import { callouts, staleMarks, titled } from '../marks.js';
import type { Pack } from '../pack.js';

export function brief(pack: Pack): Block {
  const { words, brief, rules } = pack;
  if (!brief) return undefined;
  return [
    callouts(staleMarks(pack, brief)),
    prose(brief.summary),
    section(2, words.audience, prose(brief.audience)),
    section(2, words.successMeasures, bullets(brief.successMeasures)),
    section(2, words.constraints, bullets(rules.filter((rule) => rule.kind === 'constraint').map(titled))),
    section(2, words.outOfScope, bullets(brief.outOfScope)),
  ];
}
