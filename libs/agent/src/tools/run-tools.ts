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
  ownItems,
  type Project,
  type Seat,
  supposing,
  traceOf,
  type Turn,
} from '#domain';
import type { TurnCodebase } from '../session/codebase.js';
import { type AgentDefinition, canReadItems } from '../session/definition.js';
import { describeWithin, versionsOf } from '../session/describe-items.js';
import { type Conversation, type Drafts, type Said, withPart } from '../session/memory.js';
import { unseenBy } from '../session/opening.js';
import { describeWork } from '../session/update-notes.js';
import { callRefusals, readInput, refusalOf, resultOf } from '../loop/calls.js';
import type { CallsOutcome } from '../loop/stage.js';
import { fileTools } from './file-tools.js';
import type { FileReads } from './read-files.js';
import type { Tool, ToolContext, ToolResult } from './tool.js';

/** The rest of a commit is left for the response itself and its results. */
const writableBytes = limits.commitBytes * 0.6;
const problemsShown = 30;
const pageCharacters = 60_000;

export interface ToolRun {
  definition: AgentDefinition;
  seat: Seat;
  turn: Turn;
  seen: Record<string, number>;
  drafts: Drafts;
  progress: Conversation['progress'];
  said: Said[];
  codebase?: TurnCodebase;
  reads?: FileReads;
  newId: () => string;
}

interface CallOutcome extends ToolResult {
  refused?: true;
  /** No other input would have helped, so there is nothing to mend. */
  futile?: true;
  endsTurn?: boolean;
  isDraft?: true;
}

const refusal = (text: string, shown?: Item[]): CallOutcome => ({
  refused: true,
  text,
  shown,
});

/** Runs a response's calls in order, each on the state that the earlier ones left. */
export function runTools(calls: ToolUseBlockParam[], run: ToolRun): CallsOutcome<NewEvent> {
  const outcome: CallsOutcome<NewEvent> = { results: [], events: [], seen: {}, endsTurn: false };
  let { drafts } = run;
  // What a result shows is read only in the next response, so it cannot excuse a later call in this one.
  const written: Record<string, number> = {};
  const seen = (key: string) => find(written, key) ?? find(run.seen, key);
  let { project } = run.seat;
  let bytes = 0;
  const unmended = new Set<string>();

  for (const call of calls) {
    const read = run.reads?.get(call.id);
    let result: CallOutcome = outcome.endsTurn
      ? refusal(callRefusals.afterTheEnd)
      : (read ?? runCall(call, contextFor(run, project, seen), run.definition, drafts, unmended));

    const unseen = result.isDraft && nextUnseen(run, { ...run.seen, ...outcome.seen });
    if (unseen) result = { ...result, ...unseen, text: `${result.text}\n${unseen.text}` };

    const size = Buffer.byteLength(JSON.stringify(result));
    if (bytes + size > writableBytes) {
      result = refusal(
        'It is too large to save at once. Split it over several responses, or make it smaller.',
      );
    } else bytes += size;

    const { text, events = [], shown = [], refused, endsTurn = false } = result;
    outcome.results.push(refused ? refusalOf(call, text) : resultOf(call, text));
    if (refused && !result.futile && !read) unmended.add(call.name);
    outcome.events.push(...events);
    outcome.endsTurn ||= endsTurn;
    Object.assign(outcome.seen, versionsOf(shown));
    if (events.length === 0) continue;

    const { seq } = project;
    project = supposing(project, events);
    Object.assign(written, versionsOf(Object.values(project.items).filter((item) => item.seq > seq)));
    for (const { type, payload } of events) if (type === 'draft.saved') drafts = withPart(drafts, payload);
  }
  return { ...outcome, seen: { ...outcome.seen, ...written } };
}

function contextFor(run: ToolRun, project: Project, seen: (key: string) => number | undefined): ToolContext {
  const { session, agent } = run.seat;
  const feature = featureOf(project, session);
  const context: Context = { actor: { kind: 'agent', id: agent }, newId: run.newId };
  const { update, prompts } = run.turn;
  // What a person asks for in the same turn may reach beyond the update.
  const isUpdateAlone = prompts.every(
    (prompt) => prompt.kind === 'update' || (prompt.kind === 'handoff' && prompt.summary === undefined),
  );
  const merge = new Merge(project, feature, seen, update && isUpdateAlone ? new Set(update.keys) : undefined);
  return {
    project,
    session,
    feature,
    agent,
    context,
    merge,
    seen,
    turn: run.turn,
    said: run.said,
    codebase: run.codebase,
    event: eventsAt(context, session),
  };
}

function runCall(
  call: ToolUseBlockParam,
  context: ToolContext,
  { tools, readsMarkup }: AgentDefinition,
  drafts: Drafts,
  unmended: ReadonlySet<string>,
): CallOutcome {
  const tool = tools.find(({ name }) => name === call.name);
  const unavailable = tool
    ? (onlyAnswers(tool, context) ?? tool.unavailable?.(context))
    : callRefusals.unknownTool(call.name, context.codebase ? [...tools, ...fileTools] : tools);
  if (!tool || unavailable) return { ...refusal(unavailable ?? ''), futile: true };

  const read = readInput(call, tool);
  if ('problem' in read) return refusal(read.problem);

  const { more, discardDraft, ...part } = read.input;
  const saved = drafts[tool.name] ?? [];
  const earlier = discardDraft ? [] : saved;
  const savePart = (input: object | null) =>
    context.event('draft.saved', { agent: context.agent, tool: tool.name, input });
  if (more) {
    tool.checkPart?.(part, context);
    if (context.merge.problems.length > 0) return refusalFor(context, saved.length > 0, readsMarkup);
    return {
      text: 'Draft saved. Send the rest in this turn; the call without `more` checks the whole.',
      events: [...(earlier === saved ? [] : [savePart(null)]), savePart(part)],
      isDraft: true,
    };
  }

  const toMend = [...unmended].filter((name) => name !== tool.name);
  if (tool.endsTurn && toMend.length > 0) return refusal(callRefusals.unmended(toMend));

  const whole = [...earlier, part].reduce((sum, next) => tool.combine?.(sum, next) ?? { ...sum, ...next });
  const result = tool.run(whole, context);
  if (result && tool.endsTurn) checkNothingIsLeftStale(result.events ?? [], context);
  if (!result || context.merge.problems.length > 0) return refusalFor(context, saved.length > 0, readsMarkup);
  const events = [...(result.events ?? []), ...(saved.length > 0 ? [savePart(null)] : [])];
  return { ...result, events, endsTurn: tool.endsTurn };
}

/** A tool that ends the turn leaves no room for a reminder. A question may end it, since the update goes on. */
function checkNothingIsLeftStale(
  events: NewEvent[],
  { project, feature, agent, turn, merge, seen }: ToolContext,
): void {
  if (!turn.update || merge.problems.length > 0 || events.some(({ type }) => type === 'questions.asked'))
    return;
  const after = supposing(project, events);
  const { stale } = traceOf(after, feature);
  const own = new Set(ownItems(after, feature, agent).map(({ key }) => key));
  // What has changed again since the model was shown it is for the next update.
  const left = turn.update.keys.filter(
    (key) => own.has(key) && stale.get(key)?.some((link) => link.version !== seen(link.key)),
  );
  if (left.length > 0)
    merge.problems.push(
      `Revise, reconfirm or retire these first:\n${describeWork(after, feature, agent, left)}\nA new title or new links alone leave an item stale, so add reconfirm: true to those.`,
    );
}

/** An inquiry comes from a coding agent, whose word changes nothing. */
const onlyAnswers = ({ readsOnly }: Tool, { turn }: ToolContext): string | undefined =>
  !readsOnly && turn.prompts.at(-1)?.kind === 'inquiry'
    ? 'This turn answers a question, and can write nothing. Say what should change, for a person to decide.'
    : undefined;

/** An agent with no tool for reading gets what did not fit in its opening with each part of a draft. */
function nextUnseen(run: ToolRun, seen: Record<string, number>): { text: string; shown: Item[] } | undefined {
  if (canReadItems(run.definition)) return undefined;
  // A new transcript goes on where the turn was, or the rules would never come to an end.
  const read = new Set(run.progress.read);
  const unseen = unseenBy(run, seen).filter(
    ({ type, key }) => type !== 'rule' || key in seen || !read.has(key),
  );
  if (unseen.length === 0) return undefined;
  const { text, shown, leftOut } = describeWithin(
    run.seat.project,
    unseen,
    pageCharacters,
    run.definition.readsMarkup,
  );
  return { text: `<items>\n${text}\n</items>\n${leftOut.length} more are still to come.`, shown };
}

function refusalFor({ project, merge }: ToolContext, hasDraft: boolean, readsMarkup?: boolean): CallOutcome {
  const { problems } = merge;
  const current = describeWithin(project, merge.outdated, pageCharacters, readsMarkup);
  const lines = [
    `Mend these and send the call again${hasDraft ? '; your draft is kept, an entry that you resend updates its own, and discardDraft starts over' : ''}:`,
    ...problems.slice(0, problemsShown).map((problem) => `- ${problem}`),
    ...(problems.length > problemsShown ? [`…and ${problems.length - problemsShown} more.`] : []),
    ...(current.text ? [`<items>\n${current.text}\n</items>`] : []),
  ];
  return refusal(lines.join('\n'), current.shown);
}
