import { defineStrings } from '../../i18n/strings';

export const useBriefStrings = defineStrings({
  en: {
    notWritten: 'These are the rules so far. The brief is written when you say that you are ready.',
    audience: 'Who it is for',
    successMeasures: 'How success is seen',
    outOfScope: 'Out of scope',
    search: 'Search the rules',
    views: { all: 'All', stated: 'Stated', assumed: 'Assumed', question: 'Open' },
    hints: {
      stated: 'Each quotes words that were found in your messages.',
      assumed: 'No words of yours back these. Confirm or drop them in the conversation.',
      question: 'Questions that nobody has settled. They need no story.',
    },
    notInBrief: 'Not in this brief',
    noStory: 'No story',
  },
  'pt-BR': {
    notWritten: 'Estas são as regras até aqui. O brief é escrito quando você disser que está pronto.',
    audience: 'Para quem é',
    successMeasures: 'Como se vê o sucesso',
    outOfScope: 'Fora do escopo',
    search: 'Buscar nas regras',
    views: { all: 'Todas', stated: 'Declaradas', assumed: 'Supostas', question: 'Abertas' },
    hints: {
      stated: 'Cada uma cita palavras encontradas nas suas mensagens.',
      assumed: 'Nenhuma palavra sua as sustenta. Confirme-as ou descarte-as na conversa.',
      question: 'Questões que ninguém resolveu. Não precisam de história.',
    },
    notInBrief: 'Fora deste brief',
    noStory: 'Sem história',
  },
});
