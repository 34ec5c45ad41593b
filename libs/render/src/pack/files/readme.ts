import { changedSources, type Content, soleItem } from '#domain';
import { type Block, bullets, type Fact, facts, joined, md, prose, section, table } from '../markdown.js';
import { isAssumed, nameOf, titled } from '../marks.js';
import type { Pack } from '../pack.js';
import { planStatus } from '../plan-status.js';

export function readme(pack: Pack): Block {
  const { words, brief, rules, stories } = pack;
  const assumed = rules.filter(isAssumed);
  return [
    prose(brief?.summary),
    section(2, words.status, facts([...planStatus(pack), ...standing(pack)])),
    section(2, words.contents, contents(pack)),
    section(2, words.openQuestions, described(rules.filter((rule) => rule.kind === 'question'))),
    assumed.length > 0 && section(2, words.assumptions, prose(words.assumptionsNote), described(assumed)),
    section(2, words.leftForLater, bullets(stories.filter((story) => story.later).map(titled))),
  ];
}

const described = (rules: Content<'rule'>[]) =>
  bullets(rules.map((rule) => md`${titled(rule)} — ${rule.description}`));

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

function standing(pack: Pack): Fact[] {
  const { project, feature, words, gaps, brief, stories, screens, modules, decisions, tasks } = pack;
  const image = soleItem(project, feature, 'image');
  const stale = [brief ?? [], stories, screens, modules, image ?? [], decisions, tasks]
    .flat()
    .filter((item) => changedSources(project, item).length > 0)
    .map(({ key }) => nameOf(pack, key));
  const kinds = Object.keys(gaps) as (keyof typeof gaps)[];
  return [
    [words.inRelease, stories.filter((story) => !story.later).length || undefined],
    [words.tasks, tasks.length || undefined],
    [words.stale, joined(stale)],
    ...kinds.map((kind): Fact => [words.gaps[kind], joined([...gaps[kind]])]),
  ];
}
