import type { TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import {
  featureOf,
  isVisibleTo,
  type Item,
  listed,
  type Prompt,
  roleOf,
  type Seat,
  type Turn,
} from '#domain';
import type { Opening } from '../loop/stage.js';
import { note, textBlock } from '../loop/transcript.js';
import type { AgentDefinition } from './definition.js';
import { describeWithin, nameOf, versionsOf } from './describe-items.js';
import { type Conversation, newest } from './memory.js';

interface OpeningInput extends Conversation {
  definition: AgentDefinition;
  seat: Seat;
  turn: Turn;

  /** Characters for each of its three parts: the items, the earlier dialogue and the new messages. */
  room: number;
}

/** What a turn adds to the transcript before its first call: what is new, then why the turn runs. */
export function openingOf(input: OpeningInput): Opening {
  const isNewTranscript = input.transcript.messages.length === 0;
  const items = unseenItems(input);
  return {
    seen: items.seen,
    blocks: [
      ...(isNewTranscript ? [projectBlock(input.seat)] : []),
      ...items.blocks,
      ...(isNewTranscript ? earlierWork(input) : []),
      ...promptBlocks(input),
      ...turnNotes(input.turn),
    ],
  };
}

function projectBlock({ project, session }: Seat): TextBlockParam {
  const facts = {
    name: project.name,
    feature: featureOf(project, session).name,
    artifactLanguage: project.language,
    tasksInParallel: project.parallelism,
  };
  return textBlock(`<project>${JSON.stringify(facts)}</project>`);
}

function unseenItems({ definition, seat: { project, session }, transcript, room }: OpeningInput): Opening {
  const { seen } = transcript;
  const feature = featureOf(project, session);
  const reads = roleOf(definition.id)?.reads ?? [];
  const isNews = (item: Item) => seen[item.key] !== item.version && (!item.retired || item.key in seen);
  const unseen = Object.values(project.items)
    .filter((item) => isNews(item) && reads.includes(item.type) && isVisibleTo(item, feature))
    .sort((a, b) => reads.indexOf(a.type) - reads.indexOf(b.type));
  if (unseen.length === 0) return { blocks: [], seen: {} };

  const { text, shown, leftOut } = describeWithin(project, unseen, room, definition.readsMarkup);
  const blocks = [textBlock(`<items>\n${text}\n</items>`)];
  if (leftOut.length > 0) {
    const canRead = definition.tools.some((tool) => tool.name === 'read_items');
    const remedy = canRead ? 'Read those that you need with read_items.' : 'Your next turn opens with them.';
    const names = listed(leftOut.map(nameOf), Math.ceil(room / 50));
    blocks.push(note('not_shown', `${leftOut.length} more items did not fit: ${names}. ${remedy}`));
  }
  return { blocks, seen: versionsOf(shown) };
}

/** After a compaction: the end of the dialogue, and the drafts that the model no longer remembers saving. */
function earlierWork({ seat: { lane }, turn, recent, drafts, room }: OpeningInput): TextBlockParam[] {
  const upcoming = new Set([...turn.prompts, ...lane.queue].map((prompt) => prompt.id));
  const earlier = recent.filter((line) => !upcoming.has(line.id));
  const lines = newest(earlier, { lines: Infinity, characters: room }).map(({ from, text }) =>
    JSON.stringify({ from, text }),
  );
  const saved = Object.entries(drafts).filter(([, input]) => input !== null);
  return [
    ...(lines.length > 0
      ? [textBlock(`<recent_conversation>\n${lines.join('\n')}\n</recent_conversation>`)]
      : []),
    ...saved.map(([tool, input]) =>
      note(
        'draft',
        `Your next ${tool} call adds to this saved draft: ${JSON.stringify(input, clipLongText)}`,
      ),
    ),
  ];
}

const clipLongText = (_: string, value: unknown) =>
  typeof value === 'string' && value.length > 80 ? `${value.slice(0, 80)}…` : value;

function promptBlocks({ definition, turn, room }: OpeningInput): TextBlockParam[] {
  const blocks = turn.prompts.flatMap((prompt) => promptBlock(prompt, definition));
  // Only messages left over from failed turns can overflow; the newest one is never dropped.
  const characters = Math.max(room, blocks.at(-1)?.text.length ?? 0);
  const kept = newest(blocks, { lines: Infinity, characters });
  if (kept.length === blocks.length) return blocks;
  const dropped = blocks.length - kept.length;
  return [
    note(
      'not_shown',
      `${dropped} earlier messages did not fit. Tell the person that you have not read them.`,
    ),
    ...kept,
  ];
}

function promptBlock(prompt: Prompt, { kickoff }: AgentDefinition): TextBlockParam[] {
  switch (prompt.kind) {
    case 'message':
      return [textBlock(prompt.text)];
    case 'kickoff':
      return kickoff === undefined ? [] : [note('kickoff', kickoff)];
    case 'handoff': {
      const summary = prompt.summary === undefined ? '' : ` Its note: ${JSON.stringify(prompt.summary)}.`;
      const from = prompt.fromAgent ?? 'the person';
      return [
        note(
          'handoff',
          `A handoff from ${from} was accepted.${summary} Bring your work in line with what is new.`,
        ),
      ];
    }
    case 'denial':
      return [note('denial', `The person denied your plan. Their reason: ${JSON.stringify(prompt.reason)}`)];
  }
}

function turnNotes({ cause, readinessEventId }: Turn): TextBlockParam[] {
  const retry =
    'Your last turn was interrupted, and the person asks you to go on. What it saved is still saved.';
  const readiness = 'The person says that the need is right. Write the brief now, with write_brief.';
  return [
    ...(cause === 'retry' ? [note('retry', retry)] : []),
    ...(readinessEventId === undefined ? [] : [note('readiness', readiness)]),
  ];
}
