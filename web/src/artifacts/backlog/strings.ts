import { counted, defineStrings } from '../../i18n/strings';

export const useBacklogStrings = defineStrings({
  en: {
    search: 'Search the stories',
    views: { all: 'All', now: 'This release', later: 'Later', withdrawn: 'Withdrawn' },
    storyCount: (count: number) => counted(count, 'story', 'stories'),
    priority: (priority: number) => `Priority ${priority}`,
    criteria: 'Criteria',
    clauses: { given: 'Given', when: 'When', then: 'Then' },
    uncovered: 'Not covered yet',
    gaps: {
      rules: 'Rules with no story',
      screens: 'Screens with no story',
      withoutModule: 'Stories with no module',
      withoutTask: 'Stories with no task',
    },
    commentOn: (key: string) => `Comment on ${key}`,
  },
  'pt-BR': {
    search: 'Buscar nas histórias',
    views: { all: 'Todas', now: 'Nesta entrega', later: 'Depois', withdrawn: 'Retiradas' },
    storyCount: (count) => counted(count, 'história', 'histórias'),
    priority: (priority) => `Prioridade ${priority}`,
    criteria: 'Critérios',
    clauses: { given: 'Dado', when: 'Quando', then: 'Então' },
    uncovered: 'Ainda sem cobertura',
    gaps: {
      rules: 'Regras sem história',
      screens: 'Telas sem história',
      withoutModule: 'Histórias sem módulo',
      withoutTask: 'Histórias sem tarefa',
    },
    commentOn: (key) => `Comentar ${key}`,
  },
});
