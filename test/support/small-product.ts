/** The least that each tool takes, for a small product: a tool library. Model-written. */
export const call = (name: string, input: unknown) => ({ name, input });

export const rule = (title: string, rest = {}) => ({ title, description: `${title}, always.`, ...rest });
export const story = (title: string, rules: string[], rest = {}) => ({
  title,
  description: `As a member I can ${title}.`,
  priority: 1,
  rules,
  criteria: [{ given: 'a member', when: `they ${title}`, then: 'it is recorded' }],
  ...rest,
});
export const screen = (id: string, ...links: string[]) => ({
  id,
  name: `Screen ${id}`,
  html: `<h1>${id}</h1>${links.map((to) => `<a href="#${to}">To ${to}</a>`).join('')}`,
});
export const module = (name: string, rest = {}) => ({
  name,
  stack: 'Node',
  responsibility: `All about ${name}`,
  ...rest,
});
export const task = (id: string, stories: string[], rest = {}) => ({
  id,
  title: `Task ${id}`,
  description: `Do ${id}`,
  module: 'loans',
  stories,
  ...rest,
});

export const idea = 'Members borrow tools for a week, and a late tool blocks new loans.';

export const rules = call('record_rules', {
  rules: [
    rule('A loan lasts a week', { quote: 'borrow tools for a week' }),
    rule('A late tool blocks new loans'),
  ],
});
export const brief = call('write_brief', { title: 'Tool library', summary: 'Tools go missing.' });
export const backlog = call('write_backlog', {
  epics: [{ title: 'Loans', stories: [story('borrow', ['BR-1']), story('return', ['BR-2'])] }],
});
export const offer = call('offer_handoff', { summary: 'Ready for you.' });
export const prototypeInput = {
  personas: [{ name: 'Member', goal: 'Borrow a drill' }],
  jornadas: [
    {
      title: 'Borrow',
      persona: 'Member',
      steps: [
        { screen: 'tools', action: 'Pick' },
        { screen: 'loan', action: 'Confirm' },
      ],
    },
  ],
  prototipo: {
    telas: [screen('tools', 'loan'), { ...screen('loan', 'tools'), rules: ['BR-1'] }],
    anotacoes: [{ screen: 'loan', text: 'Shows the due date' }],
  },
  resumo: 'Two screens.',
};
export const prototype = call('propose_prototype', prototypeInput);
export const map = call('create_module_map', { modules: [module('loans', { stories: ['ST-1', 'ST-2'] })] });
export const plan = call('propose_execution_plan', {
  summary: 'Two tasks.',
  tasks: [task('a', ['ST-1']), task('b', ['ST-2'], { dependsOn: ['a'] })],
});
