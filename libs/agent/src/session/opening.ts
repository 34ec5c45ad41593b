import type { TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import {
  changedSources,
  type Document,
  featureOf,
  isVisibleTo,
  type Item,
  limits,
  listed,
  type Project,
  type Prompt,
  roleOf,
  type Seat,
  soleKey,
  type Turn,
} from '#domain';
import type { Opening } from '../loop/stage.js';
import { note, textBlock } from '../loop/transcript.js';
import { codebaseBlock, type TurnCodebase } from './codebase.js';
import { type AgentDefinition, canReadItems } from './definition.js';
import { describeWithin, inRanges, outline, versionsOf } from './describe-items.js';
import { type Conversation, newest } from './memory.js';
import { describeWork, updateNote } from './update-notes.js';

interface OpeningInput extends Conversation {
  definition: AgentDefinition;
  seat: Seat;
  turn: Turn;
  codebase?: TurnCodebase;
  /** Characters for each of its three parts: the items, the earlier dialogue and the new messages. */
  room: number;
}

/** What a turn adds to the transcript before its first call: what is new, then why the turn runs. */
export function openingOf(given: OpeningInput): Opening {
  const isNewTranscript = given.transcript.messages.length === 0;
  const codebase = isNewTranscript ? given.codebase : undefined;
  // A codebase takes half a part, which the others give up between them.
  const input = codebase ? { ...given, room: (given.room * 6) / 7 } : given;
  const items = unseenItems(input);
  return {
    seen: items.seen,
    blocks: [
      ...(isNewTranscript ? [projectBlock(input.seat)] : []),
      ...(codebase ? [codebaseBlock(codebase, given.room / 2)] : []),
      ...items.blocks,
      ...(isNewTranscript ? recentDialogue(input) : []),
      ...promptBlocks(input),
      ...turnNotes(input),
      ...(isNewTranscript ? workSoFar(input) : []),
    ],
  };
}

function projectBlock({ project, session }: Seat): TextBlockParam {
  const facts = {
    name: project.name,
    feature: featureOf(project, session).name,
    today: project.updatedAt.slice(0, 10),
    artifactLanguage: project.language,
    tasksInParallel: project.parallelism,
  };
  return textBlock(`<project>${JSON.stringify(facts)}</project>`);
}

/** What the agent reads and has not seen in its current version, most needed first. */
export function unseenBy(
  { definition, seat: { project, session }, turn }: Pick<OpeningInput, 'definition' | 'seat' | 'turn'>,
  seen: Record<string, number>,
  read: string[] = [],
): Item[] {
  const feature = featureOf(project, session);
  const reads = roleOf(definition.id)?.reads ?? [];
  const alreadyRead = new Set(read);
  const urgent = new Set([
    ...(turn.update?.keys.flatMap((key) => [...sourcesToShow(project, key), key]) ?? []),
    ...turn.prompts.flatMap((prompt) => (prompt.kind === 'inquiry' ? askedAbout(project, prompt.task) : [])),
  ]);
  // Each stands beside its sources, so that those which fit can be worked on without reading more.
  const urgency = new Map([...urgent].map((key, index) => [key, index - urgent.size]));
  // Of the kinds that there can be many of, a turn that starts a new transcript goes on where it was.
  const rank = ({ key, type }: Item) =>
    type in limits.liveItems && alreadyRead.has(key)
      ? reads.length + reads.indexOf(type)
      : (urgency.get(key) ?? reads.indexOf(type));
  const isNews = (item: Item) =>
    seen[item.key] !== item.version && (!item.retired || item.key in seen || urgent.has(item.key));
  return Object.values(project.items)
    .filter(
      (item) =>
        isNews(item) && (reads.includes(item.type) || urgent.has(item.key)) && isVisibleTo(item, feature),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** The task of an inquiry, with its module, its stories and what they rest on, whoever is asked. */
function askedAbout(project: Project, task: string | undefined): string[] {
  const sourcesOf = (key: string) => project.items[key]?.links.map((link) => link.key) ?? [];
  const stories = sourcesOf(task ?? '').filter((key) => project.items[key]?.type === 'story');
  return task === undefined ? [] : [task, ...sourcesOf(task), ...stories.flatMap(sourcesOf)];
}

/** A brief or a plan rests on nearly everything, so of its sources only those that changed are urgent. */
function sourcesToShow(project: Project, key: string): string[] {
  const item = project.items[key];
  if (!item) return [];
  const isSmall = item.type === 'story' || item.type === 'screen';
  return [
    ...wholeOf(project, item),
    ...(isSmall ? item.links.map((link) => link.key) : changedSources(project, item)),
  ];
}

/** What an item is written as a part of, and so cannot be revised without seeing. */
function wholeOf(project: Project, item: Item): string[] {
  if (item.type === 'story') return [item.epic];
  if (item.type !== 'screen' && item.type !== 'task') return [];
  const feature = featureOf(project, { featureId: item.featureIds[0] ?? '' });
  return [soleKey(item.type === 'screen' ? 'prototype' : 'plan', feature)];
}

function unseenItems(input: OpeningInput): Opening {
  const { definition, seat, transcript, progress, room } = input;
  const unseen = unseenBy(input, transcript.seen, progress.read);
  if (unseen.length === 0) return { blocks: [], seen: {} };

  const { text, shown, leftOut } = describeWithin(seat.project, unseen, room, definition.readsMarkup);
  const blocks = [textBlock(`<items>\n${text}\n</items>`)];
  if (leftOut.length > 0) {
    const remedy = canReadItems(definition)
      ? 'Read those that you need with read_items.'
      : 'Each call with more: true, even an empty one, is answered with the next of them.';
    blocks.push(
      note('not_shown', `${leftOut.length} more items did not fit. ${remedy}\n${outline(leftOut, room / 2)}`),
    );
  }
  return { blocks, seen: versionsOf(shown) };
}

function recentDialogue({ seat: { lane }, turn, recent, room }: OpeningInput): TextBlockParam[] {
  const upcoming = new Set([...turn.prompts, ...lane.queue].map((prompt) => prompt.id));
  const earlier = recent.filter((line) => !upcoming.has(line.id));
  const lines = newest(earlier, { lines: Infinity, characters: room }).map(({ from, text }) =>
    JSON.stringify({ from, text }),
  );
  return lines.length > 0
    ? [textBlock(`<recent_conversation>\n${lines.join('\n')}\n</recent_conversation>`)]
    : [];
}

/** What the model did in this turn and no longer remembers. */
function workSoFar({ progress: { read, saved }, drafts }: OpeningInput): TextBlockParam[] {
  const resumed = `You had begun this work when the conversation was restarted, so go on and do not begin again. You had read ${inRanges(read)}, and saved ${inRanges(saved)}.`;
  return [
    ...(read.length > 0 ? [note('resumed', resumed)] : []),
    ...Object.entries(drafts).map(([tool, parts]) =>
      note(
        'draft',
        `Your next ${tool} call adds to a draft of ${parts.length} parts, whose latest entries are ${listed(idsIn(parts).reverse(), 200)}.`,
      ),
    ),
  ];
}

function idsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'id' in value && typeof value.id === 'string' ? [value.id] : Object.values(value).flatMap(idsIn);
}

function promptBlocks({ definition, turn, room }: OpeningInput): TextBlockParam[] {
  const parts = turn.prompts.map((prompt) => {
    const blocks = promptBlock(prompt, definition, turn);
    return { blocks, text: blocks.map(({ text }) => text).join('') };
  });
  // Only messages left over from failed turns can overflow; the newest one is never dropped.
  const characters = Math.max(room, parts.at(-1)?.text.length ?? 0);
  const fitting = newest(parts, { lines: Infinity, characters });
  const kept = fitting.flatMap(({ blocks }) => blocks);
  const dropped = parts.length - fitting.length;
  if (dropped === 0) return kept;
  return [
    note(
      'not_shown',
      `${dropped} earlier messages did not fit. Tell the person that you have not read them.`,
    ),
    ...kept,
  ];
}

function promptBlock(prompt: Prompt, { kickoff }: AgentDefinition, { prompts }: Turn): TextBlockParam[] {
  switch (prompt.kind) {
    case 'message':
      return [...(prompt.documents ?? []).map(documentBlock), textBlock(prompt.text)];
    case 'update':
      return [];
    case 'inquiry': {
      const about = prompt.task === undefined ? '' : ` about ${prompt.task}`;
      const how =
        'All that you say in this turn is sent back as the answer, and you can write nothing in it. Answer from the items, naming their keys. Where they do not settle it, say so, and that a person must decide.';
      return [
        note(
          'inquiry',
          `Someone who is building the plan asks${about}: ${JSON.stringify(prompt.text)}\n${how}`,
        ),
      ];
    }
    case 'kickoff':
      return kickoff === undefined ? [] : [note('kickoff', kickoff)];
    case 'handoff': {
      const summary = prompt.summary === undefined ? '' : ` Its note: ${JSON.stringify(prompt.summary)}.`;
      const from = prompt.fromAgent ?? 'the person';
      const hasNoWorkYet = prompts.some(({ kind }) => kind === 'kickoff');
      const task = hasNoWorkYet ? '' : ' Bring your work in line with what is new.';
      return [note('handoff', `A handoff from ${from} was accepted.${summary}${task}`)];
    }
    case 'denial':
      return [note('denial', `The person denied your plan. Their reason: ${JSON.stringify(prompt.reason)}`)];
  }
}

const documentBlock = ({ name, text }: Document) =>
  textBlock(`<document name=${JSON.stringify(name)}>\n${text}\n</document>`);

function turnNotes({ seat: { project, session, agent }, turn, progress }: OpeningInput): TextBlockParam[] {
  const { cause, readinessEventId, prompts, update } = turn;
  const retry =
    'Your last turn was interrupted, and the person asks you to go on. What it saved is still saved.';
  const readiness = 'The person says that the need is right. Write the brief now, with write_brief.';
  const unread =
    ' You never answered the messages above, and cannot record rules now: tell the person what in them is not yet a rule.';
  const hasUnread = prompts.some(({ kind }) => kind === 'message');
  return [
    ...(cause === 'retry' ? [note('retry', retry)] : []),
    ...progress.droppedDrafts.map((tool) =>
      note('draft', `Your unfinished ${tool} draft was dropped with its turn.`),
    ),
    ...(update
      ? [note('update', updateNote(describeWork(project, featureOf(project, session), agent, update.keys)))]
      : []),
    ...(readinessEventId === undefined ? [] : [note('readiness', readiness + (hasUnread ? unread : ''))]),
  ];
}
