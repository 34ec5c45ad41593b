import type { Script } from '#scripted-model';
import type { Client, SessionClient } from './client.js';

type Calls = Record<string, unknown>;

/** A model that makes the calls lined up for it, as soon as an agent with those tools asks, and else only nods. */
export function obedientModel() {
  const linedUp: Calls[] = [];
  const script: Script = ({ toolNames, lastResults }) => {
    const refused = lastResults.find(({ isError }) => isError);
    if (refused) console.error(`${refused.name} was refused: ${refused.text}`);
    const next = linedUp.findIndex((calls) => Object.keys(calls).every((name) => toolNames.includes(name)));
    if (next < 0) return { text: 'Noted.' };
    return { calls: Object.entries(linedUp.splice(next, 1)[0]).map(([name, input]) => ({ name, input })) };
  };
  const lineUp = (calls: Calls) => linedUp.push(calls);
  const have = (session: SessionClient, agent: string, calls: Calls) => {
    lineUp(calls);
    return session.talk('Please go ahead.', agent);
  };
  return { script, lineUp, have };
}

/** Takes a new project to a pending plan, with one artifact of each kind. `mark` is added to names and texts. */
export async function projectWithEveryArtifact(
  client: Client,
  { lineUp }: ReturnType<typeof obedientModel>,
  { mark = '', language = 'en' } = {},
): Promise<SessionClient> {
  const m = (text: string) => text + mark;
  const session = await client.newSession({ name: m('Tool library'), language });
  const step = async (act: () => Promise<unknown>, calls: Calls) => {
    lineUp(calls);
    await act();
    await session.idle();
  };

  await step(() => session.say(m('A loan lasts seven days')), {
    record_rules: {
      rules: [
        { title: m('Loan length'), description: m('A loan lasts seven days.'), quote: m('lasts seven days') },
        { title: m('Deposits'), description: m('Power tools need a deposit.') },
        { title: m('Late fees'), description: m('Is there a late fee?'), kind: 'question' },
      ],
    },
  });

  const criteria = [{ given: m('a free tool'), when: 'I borrow it', then: 'it is mine for seven days' }];
  const story = { title: m('Borrow a tool'), description: m('A member borrows a tool.'), priority: 1 };
  lineUp({
    write_backlog: { epics: [{ title: m('Lending'), stories: [{ ...story, rules: ['BR-1'], criteria }] }] },
    offer_handoff: { summary: m('One story.') },
  });
  await step(
    async () => {
      await session.post('readiness').expect(202);
      await session.offerTo('arquiteto');
    },
    {
      write_brief: {
        title: m('Tool library'),
        summary: m('Neighbours share tools.'),
        outOfScope: [m('Sales')],
      },
    },
  );

  await step(() => session.accept('ux-designer'), {
    propose_prototype: {
      resumo: m('Two screens.'),
      personas: [{ name: m('Member'), goal: m('Borrow a drill') }],
      jornadas: [
        {
          title: m('Borrow'),
          persona: m('Member'),
          steps: [
            { screen: 'shelf', action: m('Picks a drill') },
            { screen: 'loan', action: 'Sees the due date' },
          ],
        },
      ],
      prototipo: {
        telas: [
          { id: 'shelf', name: m('Shelf'), html: m('<h1>Shelf</h1><a href="#loan">Drill</a>') },
          {
            id: 'loan',
            name: 'Loan',
            html: '<h1>Due in seven days</h1><a href="#shelf">Back</a>',
            rules: ['BR-1'],
          },
        ],
        anotacoes: [{ screen: 'shelf', text: m('Only free tools show.') }],
      },
    },
  });

  await step(() => session.accept('arquiteto'), {
    create_module_map: {
      modules: [
        {
          name: 'loans',
          stack: m('Node'),
          responsibility: m('Lends tools'),
          dependsOn: [],
          stories: ['ST-1'],
        },
      ],
    },
    create_c4_diagram: {
      systemName: m('Library'),
      description: m('Lends tools'),
      actors: [{ name: m('Member'), kind: 'person' }],
    },
    choose_project_image: { image: 'node:22-slim', rationale: m('Small.') },
    record_decision: {
      title: m('One process'),
      context: m('Few users.'),
      decision: m('Run one process.'),
      consequences: m('Easy to run.'),
      alternatives: [m('Services')],
    },
    offer_handoff: { summary: m('One module.') },
  });

  const task = { id: 'a', title: m('Build loans'), description: m('All of it.'), module: 'loans' };
  await step(() => session.accept('dev-lead', 'arquiteto'), {
    propose_execution_plan: {
      summary: m('One wave.'),
      tasks: [{ ...task, stories: ['ST-1'], dependsOn: [] }],
    },
  });
  await session.pendingPlan();
  return session;
}
