import { ignoringCaseAndSpacing } from '#domain';
import type { Reply } from '#scripted-model';
import { modules } from './content/architecture.js';
import { epics } from './content/backlog.js';
import { conversation } from './content/conversation.js';
import { tasks } from './content/plan.js';
import { exampleProject, exampleScript } from './index.js';
import { examplePrototype } from './prototype.js';

const event = (kind: string) => `<event kind="${kind}">…</event>`;
const items = (...all: object[]) =>
  `<items>\n${all.map((item) => JSON.stringify(item)).join('\n')}\n</items>`;
const namesOf = ({ calls = [] }: Reply) => calls.map(({ name }) => name);
const inputOf = ({ calls }: Reply): any => calls![0].input;
const ownerLines = exampleProject.script.map(
  ({ text, answers }) => text ?? answers!.map(({ answer }) => answer).join('\n'),
);

/** One agent's transcript, kept as the loop keeps it. Each call of the result is one model call. */
function agentWith(tool: string) {
  const messages: any[] = [];
  const add = (role: string, content: object[]) => {
    if (messages.at(-1)?.role === role) messages.at(-1).content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  };
  return async (opening: string[] = [], refusal?: string) => {
    add(
      'user',
      opening.map((text) => ({ type: 'text', text })),
    );
    const reply = await exampleScript({ body: { messages }, toolNames: ['read_items', tool] } as any);
    const uses = (reply.calls ?? []).map((call, index) => ({
      type: 'tool_use',
      id: `${messages.length}-${index}`,
      ...call,
    }));
    add('assistant', [{ type: 'text', text: reply.text }, ...uses]);
    add(
      'user',
      uses.map(({ id }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content: refusal ?? 'Saved.',
        is_error: !!refusal,
      })),
    );
    return reply;
  };
}

describe("the example's content", () => {
  const rules = conversation.flatMap((exchange) => exchange.rules ?? []);
  const stories = epics
    .flatMap((epic) => epic.stories)
    .map((story, index) => ({ ...story, key: `ST-${index + 1}` }));
  const release = stories.filter(({ later }) => !later);

  it('quotes the line that it answers, for every rule but the assumption and the question', () => {
    const unquoted = conversation.flatMap(({ rules = [] }, step) =>
      rules.filter(
        ({ quote }) =>
          !quote || !ignoringCaseAndSpacing(ownerLines[step]).includes(ignoringCaseAndSpacing(quote)),
      ),
    );
    expect(unquoted.map((rule) => `BR-${rules.indexOf(rule) + 1}`)).toEqual(['BR-11', 'BR-12']);
  });

  it('covers every rule but the question, and every screen, in this release', () => {
    const settled = rules.flatMap(({ kind }, index) => (kind === 'question' ? [] : `BR-${index + 1}`));
    const screens = examplePrototype().prototipo.telas.map(({ id }) => id);
    expect(new Set(release.flatMap((story) => story.rules))).toEqual(new Set(settled));
    expect(new Set(release.flatMap((story) => story.screens))).toEqual(new Set(screens));
  });

  it('gives a module and a task to the stories of this release, and to no other', () => {
    const keys = new Set(release.map(({ key }) => key));
    expect(new Set(modules.flatMap((module) => module.stories))).toEqual(keys);
    expect(new Set(tasks.flatMap((task) => task.stories))).toEqual(keys);
  });
});

describe('exampleScript', () => {
  it('takes Criativo through the conversation to the brief', async () => {
    const call = agentWith('record_rules');
    expect(namesOf(await call([ownerLines[0]]))).toEqual([]);
    expect(namesOf(await call([ownerLines[1]]))).toEqual(['record_rules', 'ask_questions']);
    expect(namesOf(await call([ownerLines[2]]))).toEqual(['record_rules']);
    expect((await call()).text).toContain('Now the limits');
    expect(namesOf(await call([ownerLines[3]]))).toEqual(['record_rules']);
    expect((await call()).text).toContain('I’m ready');
    expect(namesOf(await call([event('readiness')]))).toEqual(['write_brief']);
    expect(namesOf(await call([event('handoff')]))).toEqual([]);
  });

  it('does not record rules twice when a turn is stopped after saving them', async () => {
    const call = agentWith('record_rules');
    await call([ownerLines[2]]);
    const retried = await call([event('retry')]);
    expect(namesOf(retried)).toEqual([]);
    expect(retried.text).toContain('Now the limits');
  });

  it('has the PO cite screens only once it has been shown them, and only once', async () => {
    const call = agentWith('write_backlog');
    expect(inputOf(await call([event('kickoff')])).epics[0].stories[0].screens).toEqual([]);
    expect(namesOf(await call([event('handoff')]))).toEqual([]);

    const linking = await call([items({ type: 'screen', id: 'book' }), event('handoff')]);
    expect(namesOf(linking)).toEqual(['write_backlog', 'offer_handoff']);
    expect(inputOf(linking).epics[1].stories[0]).toEqual({ key: 'ST-4', screens: ['workshop-board'] });
    expect(namesOf(await call([event('handoff')]))).toEqual([]);
  });

  it('has the PO link screens from the start when the prototype came first', async () => {
    const call = agentWith('write_backlog');
    const first = await call([items({ type: 'screen', id: 'book' }), event('kickoff')]);
    expect(inputOf(first).epics[0].stories[0].screens).toContain('book');
    expect(namesOf(await call([event('handoff')]))).toEqual([]);
  });

  it.each([
    ['propose_prototype', 'prototype'],
    ['create_module_map', 'module'],
    ['propose_execution_plan', 'plan'],
  ])('calls %s once, also across a restarted transcript', async (tool, type) => {
    const call = agentWith(tool);
    expect(namesOf(await call([event('handoff')]))).toContain(tool);
    expect(namesOf(await call([event('handoff')]))).toEqual([]);
    expect(namesOf(await agentWith(tool)([items({ type }), event('handoff')]))).toEqual([]);
  });

  it('admits that it cannot use the reason for a denial, and proposes the same plan', async () => {
    const call = agentWith('propose_execution_plan');
    const { summary } = inputOf(await call([event('kickoff')]));
    const again = await call([event('denial')]);
    expect(again.text).toContain('cannot take your reason into account');
    expect(inputOf(again)).toEqual({ summary, tasks: [] });
  });

  it('stops at a refusal, even when reminded, and tries again only on a retry', async () => {
    const call = agentWith('propose_prototype');
    await call([event('kickoff')], 'No such rule.');
    for (const reply of [await call(), await call([event('reminder')])]) {
      expect(namesOf(reply)).toEqual([]);
      expect(reply.text).toContain('No such rule.');
    }
    expect(namesOf(await call([event('retry')]))).toEqual(['propose_prototype']);
  });
});
