import { defineStrings } from '../../i18n/strings';

export const useQuestionStrings = defineStrings({
  en: {
    none: 'No questions yet',
    noneHint:
      'When a coding agent is unsure, it asks here. The team’s agent answers where it can, and you can always answer too.',
    about: 'About',
    awaitingPerson: 'Waiting for a person',
    answering: (agent: string) => `${agent} is answering`,
    answered: 'Answered',
    yourAnswer: 'Your answer',
    addAnswer: 'Add to the answer',
    hint: 'The coding agent reads it. It changes no rule or story.',
    send: 'Send answer',
  },
  'pt-BR': {
    none: 'Ainda não há perguntas',
    noneHint:
      'Quando um agente de código tem dúvida, ele pergunta aqui. O agente da equipe responde quando pode, e você sempre pode responder também.',
    about: 'Sobre',
    awaitingPerson: 'À espera de uma pessoa',
    answering: (agent) => `${agent} está respondendo`,
    answered: 'Respondida',
    yourAnswer: 'Sua resposta',
    addAnswer: 'Complementar a resposta',
    hint: 'O agente de código a lê. Ela não altera regras nem histórias.',
    send: 'Enviar resposta',
  },
});
