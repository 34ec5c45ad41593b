import { type Block, facts, md, prose, section, table } from '../markdown.js';
import type { Pack } from '../pack.js';
import { planStatus, warnings } from '../status.js';
import { assumptionList, leftForLater, openQuestions } from './caveats.js';

export function readme(pack: Pack): Block {
  const { words, brief, release, tasks } = pack;
  const status = facts([
    ...planStatus(pack),
    [words.inRelease, release.length || undefined],
    [words.tasks, tasks.length || undefined],
    ...warnings(pack),
  ]);
  return [
    prose(brief?.summary),
    section(2, words.status, status),
    section(2, words.contents, contents(pack)),
    openQuestions(pack),
    section(2, words.assumptions, assumptionList(pack)),
    leftForLater(pack),
  ];
}

function contents({ words, screens }: Pack): Block {
  const rows = Object.entries(words.files)
    .filter(([name]) => name !== 'README.md')
    .map(([name, [, holds]]) =>
      name === 'prototype.html' && screens.length === 0
        ? [name, words.notYet]
        : [md`[${name}](${name})`, holds],
    );
  return table([words.file, words.holds], rows);
}
