import { type Entry, projectSubject } from '#log';
import type { People, Told } from './people.js';

export interface Violation {
  rule: 'command' | 'seq' | 'doubled' | 'missing' | 'turn' | 'stream' | 'projection' | 'progress' | 'crash';
  detail: string;
}

/** What a finished pipeline holds, each exactly this often. */
const madeOnce = {
  'project.created': 1,
  'session.opened': 1,
  'chat.message': 3,
  'artifact.business_rule': 2,
  'necessity.validated': 1,
  'artifact.product_brief': 1,
  'artifact.story': 2,
  'artifact.backlog': 1,
  'artifact.epic': 1,
  'artifact.prototipo_navegavel': 1,
  'artifact.module_map': 1,
  'execution.plan_proposed': 1,
  'proposed_action.approved': 1,
  'proposed_action.executed': 1,
  'repository.provisioned': 1,
  ...Object.fromEntries(
    ['po', 'ux-designer', 'arquiteto', 'dev-lead'].flatMap((agent) => [
      [`acceptance for ${agent}`, 1],
      [`activation of ${agent}`, 1],
      [`kickoff of ${agent}`, 1],
    ]),
  ),
};

function nameOf({ type, payload }: any): string {
  if (type === 'handoff.accepted') return `acceptance for ${payload.toAgent}`;
  if (type === 'agent.activated') return `activation of ${payload.agent}`;
  return type === 'turn.started' && payload.cause === 'kickoff' ? `kickoff of ${payload.agent}` : type;
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** Reads the log against what the clients were told. It uses none of the product's own rules. */
export function* checkLog(entries: Entry<any>[], people: People): Generator<Violation> {
  const withReceipts = entries.filter(({ receipt }) => receipt);
  const commitsByKey = groupBy(withReceipts, ({ correlationId }) => correlationId);
  for (const told of people.told) yield* checkCommand(told, commitsByKey.get(told.key) ?? []);

  const subjects = groupBy(entries, ({ subject }) => subject);
  const eventsOf = (subject: string) => (subjects.get(subject) ?? []).flatMap(({ events }) => events);
  for (const subject of subjects.keys()) {
    const events = eventsOf(subject);
    const astray = events.findIndex(({ seq }, index) => seq !== index + 1);
    if (astray >= 0)
      yield { rule: 'seq', detail: `${subject}: event ${astray + 1} has seq ${events[astray].seq}` };
    yield* checkTurns(subject, events);
  }

  for (const { projectId, reader, isDone } of people.pipelines) {
    const events = eventsOf(projectSubject(projectId));
    const byName = groupBy(events, nameOf);
    for (const [name, expected] of Object.entries(madeOnce)) {
      const found = byName.get(name)?.length ?? 0;
      const detail = `${projectId} has ${found} of ${name}, not ${expected}`;
      if (found > expected) yield { rule: 'doubled', detail };
      if (found < expected && isDone) yield { rule: 'missing', detail };
    }
    const astray = reader.events.findIndex(({ id }, index) => id !== events[index]?.id);
    if (astray >= 0)
      yield { rule: 'stream', detail: `${projectId}: its reader's event ${astray + 1} is not the log's` };
  }
  for (const detail of people.complaints) yield { rule: 'progress', detail };
}

function* checkCommand(
  { key, path, records, status, body }: Told,
  commits: Entry<any>[],
): Generator<Violation> {
  const violation = (what: string) => ({ rule: 'command', detail: `${path} (${key}) ${what}` }) as const;
  const effective = commits.filter(({ receipt }) => !receipt.outcome.refusal);
  if (status >= 500) yield violation(`failed: ${body.detail}`);
  else if (effective.length !== (status < 300 ? 1 : 0))
    yield violation(`was answered ${status}, and took effect ${effective.length} times`);
  else if (status < 300) {
    const [{ receipt, events }] = effective;
    if (receipt.outcome.id !== body.id) yield violation('was told another id than the log has');
    if (records && !events.some(({ type }) => type === records)) yield violation(`recorded no ${records}`);
  }
}

/** Without the ids of their calls. The scripted model never gives one reply twice in a turn. */
const repliesIn = ({ payload }: any): string[] =>
  (payload.messages ?? [])
    .filter(({ role }) => role === 'assistant')
    .map(({ content }) => JSON.stringify(content.map(({ text, name }) => text ?? name)));

/** A turn ends once, and well. After its end only the cost of a call that lost may be recorded. */
function* checkTurns(subject: string, events: any[]): Generator<Violation> {
  const ofTurns = events.filter(({ type, payload }) => payload.turnId && type !== 'model.called');
  const turns = groupBy(ofTurns, ({ payload }) => payload.turnId);
  for (const [index, [turnId, own]] of [...turns].entries()) {
    const turn = `${subject}: turn ${turnId}`;
    const end = own.find(({ type }) => type === 'turn.ended');
    // People stop only the greeting.
    const allowed = index === 0 ? ['done', 'cancelled'] : ['done'];
    if (!end) yield { rule: 'turn', detail: `${turn} was left open` };
    else if (end !== own.at(-1)) yield { rule: 'doubled', detail: `${turn} went on after its end` };
    else if (!allowed.includes(end.payload.outcome))
      yield { rule: 'turn', detail: `${turn} was ${end.payload.outcome}: ${own.at(-2).payload.message}` };
    const replies = own.flatMap(repliesIn);
    if (new Set(replies).size < replies.length) yield { rule: 'doubled', detail: `${turn} has a step twice` };
  }
  const read = groupBy<string>(
    ofTurns.flatMap(({ payload }) => payload.promptIds ?? []),
    (id) => id,
  );
  for (const { id } of events.filter(({ type }) => type === 'chat.message')) {
    const times = read.get(id)?.length ?? 0;
    if (times !== 1)
      yield { rule: times ? 'doubled' : 'turn', detail: `${subject}: ${times} turns read ${id}` };
  }
}
