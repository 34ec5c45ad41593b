import { counted, defineStrings } from '../i18n/strings';

export const useFeatureStrings = defineStrings({
  en: {
    switchTitle: 'Switch feature',
    find: 'Find a feature',
    noMatch: 'No feature has that name or number.',
    all: 'All features',
    newHint:
      'It starts from the project’s rules, module map and decisions, and plans only what is new. Its brief, backlog, prototype and plan are its own.',
    name: 'Name',
    create: 'Start the conversation',
    tasksDone: (done: string, total: string) =>
      `${done} of ${total} ${total === '1' ? 'task' : 'tasks'} done`,
    noTasks: 'No tasks yet',
    spent: (money: string) => `${money} spent`,
    questions: (count: number) => `Answer ${counted(count, 'question', 'questions')} from coding agents`,
  },
  'pt-BR': {
    switchTitle: 'Trocar de funcionalidade',
    find: 'Buscar funcionalidade',
    noMatch: 'Nenhuma funcionalidade tem esse nome ou número.',
    all: 'Todas as funcionalidades',
    newHint:
      'Ela parte das regras, do mapa de módulos e das decisões do projeto, e planeja só o que é novo. Tem brief, backlog, protótipo e plano próprios.',
    name: 'Nome',
    create: 'Começar a conversa',
    tasksDone: (done, total) =>
      `${done} de ${total} ${total === '1' ? 'tarefa concluída' : 'tarefas concluídas'}`,
    noTasks: 'Ainda sem tarefas',
    spent: (money) => `${money} gastos`,
    questions: (count) => `Responder a ${counted(count, 'pergunta', 'perguntas')} de agentes de código`,
  },
});
