import type { ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import {
  type Context,
  eventsAt,
  featureOf,
  find,
  type Item,
  limits,
  Merge,
  type NewEvent,
  type Project,
  type Seat,
  supposing,
  type Turn,
} from '#domain';
import type { AgentDefinition } from '../session/definition.js';
import { describeWithin, versionsOf } from '../session/describe-items.js';
import type { Line } from '../session/memory.js';
import { callRefusals, readInput, refusalOf, resultOf } from '../loop/calls.js';
import type { CallsOutcome } from '../loop/stage.js';
import type { Tool, ToolContext, ToolResult } from './tool.js';

/** The rest of a commit is left for the response itself and its results. */
const writableBytes = limits.commitBytes * 0.6;
const problemsShown = 30;
const outdatedCharacters = 60_000;

export interface ToolRun {
  definition: AgentDefinition;
  seat: Seat;
  turn: Turn;
  seen: Record<string, number>;
  drafts: Record<string, unknown>;
  said: Line[];
  newId: () => string;
}

interface CallOutcome extends ToolResult {
  refused?: true;
  /** No other input would have helped, so there is nothing to mend. */
  futile?: true;
  endsTurn?: boolean;
}

const refusal = (text: string, shown?: Item[]): CallOutcome => ({
  refused: true,
  text,
  shown,
});

/** Runs a response's calls in order, each on the state that the earlier ones left. */
export function runTools(calls: ToolUseBlockParam[], run: ToolRun): CallsOutcome<NewEvent> {
  const outcome: CallsOutcome<NewEvent> = { results: [], events: [], seen: {}, endsTurn: false };
  const drafts = { ...run.drafts };
  // What a result shows is read only in the next response, so it cannot excuse a later call in this one.
  const written: Record<string, number> = {};
  const seen = (key: string) => find(written, key) ?? find(run.seen, key);
  let { project } = run.seat;
  let bytes = 0;
  const unmended = new Set<string>();

  for (const call of calls) {
    let result = outcome.endsTurn
      ? refusal(callRefusals.afterTheEnd)
      : runCall(call, contextFor(run, project, seen), run.definition, drafts, unmended);

    const size = Buffer.byteLength(JSON.stringify(result));
    if (bytes + size > writableBytes) {
      result = refusal(
        'It is too large to save at once. Split it over several responses, or make it smaller.',
      );
    } else bytes += size;

    const { text, events = [], shown = [], refused, endsTurn = false } = result;
    outcome.results.push(refused ? refusalOf(call, text) : resultOf(call, text));
    if (refused && !result.futile) unmended.add(call.name);
    outcome.events.push(...events);
    outcome.endsTurn ||= endsTurn;
    Object.assign(outcome.seen, versionsOf(shown));
    if (events.length === 0) continue;

    const { seq } = project;
    project = supposing(project, events);
    Object.assign(written, versionsOf(Object.values(project.items).filter((item) => item.seq > seq)));
    for (const { type, payload } of events) if (type === 'draft.saved') drafts[payload.tool] = payload.input;
  }
  return { ...outcome, seen: { ...outcome.seen, ...written } };
}

function contextFor(run: ToolRun, project: Project, seen: (key: string) => number | undefined): ToolContext {
  const { session, agent } = run.seat;
  const feature = featureOf(project, session);
  const context: Context = { actor: { kind: 'agent', id: agent }, newId: run.newId };
  const merge = new Merge(project, feature, seen);
  return {
    project,
    session,
    feature,
    agent,
    context,
    merge,
    turn: run.turn,
    said: run.said,
    event: eventsAt(context, session),
  };
}

function runCall(
  call: ToolUseBlockParam,
  context: ToolContext,
  { tools, readsMarkup }: AgentDefinition,
  drafts: Record<string, unknown>,
  unmended: ReadonlySet<string>,
): CallOutcome {
  const tool = tools.find(({ name }) => name === call.name);
  const unavailable = tool ? tool.unavailable?.(context) : callRefusals.unknownTool(call.name, tools);
  if (!tool || unavailable) return { ...refusal(unavailable ?? ''), futile: true };

  const read = readInput(call, tool);
  if ('problem' in read) return refusal(read.problem);

  const { more, ...part } = read.input;
  const draft = drafts[tool.name] as object | null | undefined;
  const input = draft ? withDraft(tool, draft, part) : part;
  const saveDraft = (saved: unknown) =>
    context.event('draft.saved', { agent: context.agent, tool: tool.name, input: saved });
  if (more) {
    return {
      text: 'Draft saved. Send the rest; the call without `more` checks the whole.',
      events: [saveDraft(input)],
    };
  }

  const toMend = [...unmended].filter((name) => name !== tool.name);
  if (tool.endsTurn && toMend.length > 0) return refusal(callRefusals.unmended(toMend));

  const result = tool.run(input, context);
  if (!result || context.merge.problems.length > 0) return refusalFor(context, Boolean(draft), readsMarkup);
  const events = [...(result.events ?? []), ...(draft ? [saveDraft(null)] : [])];
  return { ...result, events, endsTurn: tool.endsTurn };
}

const withDraft = (tool: Tool, draft: object, part: object) =>
  tool.combine?.(draft, part) ?? { ...draft, ...part };

function refusalFor({ project, merge }: ToolContext, hasDraft: boolean, readsMarkup?: boolean): CallOutcome {
  const { problems } = merge;
  const current = describeWithin(project, merge.outdated, outdatedCharacters, readsMarkup);
  const lines = [
    `Mend these and send the call again${hasDraft ? '; your draft is kept, and an entry that you resend replaces its own' : ''}:`,
    ...problems.slice(0, problemsShown).map((problem) => `- ${problem}`),
    ...(problems.length > problemsShown ? [`…and ${problems.length - problemsShown} more.`] : []),
    ...(current.text ? [`<items>\n${current.text}\n</items>`] : []),
  ];
  return refusal(lines.join('\n'), current.shown);
}
