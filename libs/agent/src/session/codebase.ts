import type { TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { Snapshot, Snapshots } from '#codebase';
import { type Destination, eventsAt, type NewEvent, pinnedCommit } from '#domain';
import type { Stage } from '../loop/stage.js';
import { textBlock } from '../loop/transcript.js';
import type { AgentState } from './memory.js';

const guideNames = ['AGENTS.md', 'CLAUDE.md'];
const longestGuide = 30_000;

/** The project's codebase, as one turn sees it. */
export interface TurnCodebase {
  files: Snapshot;
  guide?: { path: string; text: string };
  destination: Destination;
}

interface Ports {
  snapshots: Snapshots;
  commit: Stage<AgentState, NewEvent>['commit'];
  newId: () => string;
}

/** Opens it at the feature's commit, which the first agent to get here records. Throws `CodebaseFailure`. */
export async function openCodebase(
  state: AgentState,
  featureId: string,
  ports: Ports,
): Promise<TurnCodebase | undefined> {
  const { snapshots, commit, newId } = ports;
  const id = state.project.repository.codebase?.id;
  if (id === undefined) return undefined;
  const pinned = pinnedCommit(state.project, featureId);
  const files = await snapshots.open(id, pinned);
  if (files.commit === pinned) {
    return { files, guide: await guideOf(files), destination: await snapshots.destination(id) };
  }

  const event = eventsAt(
    { actor: { kind: 'system', id: 'codebase' }, newId },
    { featureId, sessionId: null },
  );
  const after = await commit(({ project }) =>
    project.repository.codebase?.id === id && pinnedCommit(project, featureId) === pinned
      ? [event('codebase.pinned', { codebase: id, commit: files.commit })]
      : [],
  );
  return openCodebase(after, featureId, ports);
}

async function guideOf(files: Snapshot): Promise<TurnCodebase['guide']> {
  for (const path of guideNames) {
    const text = await files.text(path);
    if (text?.trim()) return { path, text };
  }
  return undefined;
}

/** What a new transcript is told of it, in about `room` characters. */
export function codebaseBlock({ files, guide }: TurnCodebase, room: number): TextBlockParam {
  const listing = clipped(files.topLevel(), room / 3, () => 'Call list_files for the rest.');
  const parts = [`<files>\n${listing}\n</files>`];
  if (guide) {
    const onward = (line: number) => `Read on with read_file, from line ${line}.`;
    const text = clipped(guide.text, Math.min(room - listing.length, longestGuide), onward);
    parts.push(`<guide path="${guide.path}">\n${text}\n</guide>`);
  }
  return textBlock(`<codebase id="${files.id}" commit="${files.commit}">\n${parts.join('\n')}\n</codebase>`);
}

function clipped(text: string, characters: number, onward: (line: number) => string): string {
  if (text.length <= characters) return text.trimEnd();
  const kept = text.slice(0, text.lastIndexOf('\n', characters) + 1);
  return `${kept}[${onward(kept.split('\n').length)}]`;
}
