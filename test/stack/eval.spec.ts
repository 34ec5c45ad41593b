import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Reply, type ScriptRequest, startScriptedModel } from '#scripted-model';
import { loadSettings } from '#settings';
import { toScriptRequest } from '../../libs/scripted-model/src/script.js';
import { ideas } from '../eval/cases/ideas.js';
import { evaluate } from '../eval/evaluate.js';
import { relayThrough } from '../eval/relay.js';
import { Cast } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { removeFolder, scratchFolder, testEnvironment } from '../support/one-process.js';
import { call, rule } from '../support/small-product.js';

let folder: string;
beforeEach(async () => (folder = await scratchFolder()));
afterEach(() => removeFolder(folder));

const { messages, afterthought } = ideas.portuguese;
const usual = new Cast().script;
const questions = ['Qual é o crédito?', 'Que cor?'].map((label) => ({ id: label, label, type: 'text' }));

/** The small product, with one refused call, one form and a change. */
function replyTo(request: ScriptRequest): Reply | Promise<Reply> {
  const { lastText, lastResults, toolNames, body } = request;
  const calls = (...list: Reply['calls']) => ({ calls: list });
  if (toolNames.includes('finish')) {
    const name = `note-${JSON.stringify(body.messages[0]).length}.txt`;
    return calls(
      call('write_file', { path: name, content: 'A note.' }),
      call('finish', { summary: 'Noted.' }),
    );
  }
  if (lastText.endsWith(messages[0])) return calls(call('record_rules', { rules: [] }));
  if (lastResults[0]?.isError) return calls(call('ask_questions', { questions }));
  if (lastText.endsWith(messages[1]))
    return calls(call('record_rules', { rules: [rule('Pix', { quote: 'só Pix' }), rule('Pontos')] }));
  if (lastText.endsWith(afterthought))
    return calls(call('record_rules', { rules: [rule('Feriados', { kind: 'question' })] }));
  if (lastText.includes('<event kind="update">')) {
    const epics = [{ key: 'EP-1', stories: [{ key: 'ST-1', screens: ['tools', 'loan'] }] }];
    return calls(
      toolNames.includes('write_brief') ? call('write_brief', {}) : call('write_backlog', { epics }),
    );
  }
  return usual(request);
}

it('takes an idea, its change and the briefs through the relay, and reports what happened', async () => {
  const relay = join(folder, 'relay');
  const model = await startScriptedModel({ script: relayThrough(relay, () => undefined) });
  const replier = setInterval(async () => {
    for (const name of readdirSync(relay).filter((file) => file.endsWith('.request.json'))) {
      const path = join(relay, name.replace('request', 'reply'));
      if (existsSync(path)) continue;
      const request = toScriptRequest(JSON.parse(readFileSync(join(relay, name), 'utf8')), undefined);
      writeFileSync(path, JSON.stringify(await replyTo(request)));
    }
  }, 25);
  const told: string[] = [];
  // Screenshots would only add time.
  const settings = loadSettings({ ...testEnvironment(model), MUTIRAO_BROWSER: 'none' }, folder);
  const { portuguese, site } = await evaluate(settings, {
    names: ['portuguese', 'site'],
    out: folder,
    budgetUsd: 2,
    tell: (text) => told.push(text),
  }).finally(() => (clearInterval(replier), model.close()));

  expect(told[0]).toMatch(/spends money.*the budget is 4 USD/);
  expect(portuguese).toMatchObject({
    failure: undefined,
    figures: {
      'Rules with a story': '2 of 2',
      'Screens with a story': '2 of 2',
      'Stories with a task': '2 of 2',
      'Assumed rules': '1 of 2',
      'Open questions': 1,
      'Forms answered': 1,
    },
    refused: [{ agent: 'criativo', tool: 'record_rules', reason: expect.stringContaining('rules') }],
  });
  expect(site).toMatchObject({ failure: undefined, figures: { 'Briefs published': '3 of 3' } });
  expect(portuguese.modelCalls + site.modelCalls).toBe(readdirSync(relay).length / 2);
  expect(portuguese.costUsd).toBeGreaterThan(0);

  const read = (path: string) => readFileSync(join(folder, 'portuguese', path), 'utf8');
  expect(read('events.jsonl')).toMatch(/Um quarto da mensalidade.*Pode escolher você/);
  expect(read('report.md')).toContain('- criativo, record_rules: Refused');
  expect(read('pack/rules.md')).not.toContain('Feriados');
  expect(read('pack-after-change/rules.md')).toContain('Feriados');
  expect(readdirSync(join(folder, 'site', 'pages')).filter((name) => /^note-/.test(name))).toHaveLength(3);
});

it('has a repeated request wait on the same file, until that holds a reply', async () => {
  const told: string[] = [];
  const relay = relayThrough(folder, (line) => told.push(line));
  const body = { model: 'any', max_tokens: 1, messages: [{ role: 'user' as const, content: 'Hello' }] };
  await expect(relay(toScriptRequest(body, AbortSignal.abort()))).rejects.toThrow('aborted');
  const again = relay(toScriptRequest(body, new AbortController().signal));
  const [request, ...others] = readdirSync(folder);
  expect(others).toEqual([]);

  const path = join(folder, request.replace('request', 'reply'));
  writeFileSync(path, '{"txt": "Hi"}');
  await eventually(() => told.at(-1).includes('"txt"'));
  writeFileSync(path, '\uFEFF{"text": "Hi"}\r\n');
  expect(await again).toEqual({ text: 'Hi' });
});

it('says what to set when there is no model', async () => {
  const options = { names: ['vague'], out: folder, budgetUsd: 1, tell: () => undefined };
  await expect(evaluate(loadSettings({}, folder), options)).rejects.toThrow('Set ANTHROPIC_API_KEY');
});
