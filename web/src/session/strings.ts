import { defineStrings } from '../i18n/strings';

export const useSessionStrings = defineStrings({
  en: {
    conversation: 'Conversation',
    rules: 'Rules',
    panes: 'Parts of the session',
    team: 'Agents in this session',
    session: 'Session',
    sessionName: (number: number, date: string, isClosed: boolean) =>
      `Session ${number} · ${date}${isClosed ? ' · closed' : ''}`,
    actions: 'Session actions',
    newSession: 'New session',
    noSession: 'No conversation yet',
    noSessionHint: 'A session is one conversation about this feature. It begins with Criativo.',
    start: 'Start a session',
    handOff: 'Hand off to an agent',
    close: 'Close session',
    closeTitle: 'Close this session?',
    closeHint:
      'Running turns stop, and offers and plans that still wait are withdrawn. Everything recorded stays, and a new session picks it up.',
    closed: 'This session is closed.',
  },
  'pt-BR': {
    conversation: 'Conversa',
    rules: 'Regras',
    panes: 'Partes da sessão',
    team: 'Agentes nesta sessão',
    session: 'Sessão',
    sessionName: (number, date, isClosed) => `Sessão ${number} · ${date}${isClosed ? ' · encerrada' : ''}`,
    actions: 'Ações da sessão',
    newSession: 'Nova sessão',
    noSession: 'Ainda não há conversa',
    noSessionHint: 'Uma sessão é uma conversa sobre esta funcionalidade. Ela começa com o Criativo.',
    start: 'Começar uma sessão',
    handOff: 'Passar para um agente',
    close: 'Encerrar sessão',
    closeTitle: 'Encerrar esta sessão?',
    closeHint:
      'Os turnos em andamento param, e as passagens e os planos pendentes são retirados. Tudo o que foi registrado fica, e uma nova sessão parte daí.',
    closed: 'Esta sessão foi encerrada.',
  },
});
