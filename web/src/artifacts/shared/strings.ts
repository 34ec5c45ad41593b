import { defineStrings } from '../../i18n/strings';

export const useArtifactStrings = defineStrings({
  en: {
    empty: {
      brief: {
        title: 'No brief yet',
        hint: 'Talk the idea through with Criativo. Its rules gather here, and the brief follows when you say that you are ready.',
      },
      backlog: {
        title: 'No stories yet',
        hint: 'The product owner writes them from the brief, once you say that the need is validated.',
      },
      prototype: {
        title: 'No prototype yet',
        hint: 'When the brief is written, accept its handoff to the UX designer to get screens that you can click through.',
      },
      architecture: {
        title: 'No architecture yet',
        hint: 'When the backlog is written, accept its handoff to the architect.',
      },
      decisions: {
        title: 'No decisions yet',
        hint: 'The architect records each choice that matters here, with what was turned down.',
      },
      plan: {
        title: 'No plan yet',
        hint: 'When the modules are mapped, accept the handoff to the dev lead.',
      },
    },
    atWork: (agent: string) => `${agent} is at work. This page fills in by itself.`,
    toConversation: 'Go to the conversation',
    absent: (key: string) => `${key} was withdrawn, or is not part of this feature.`,
    seeVersions: 'See its versions',
    version: (version: number) => `Version ${version}`,
    versionsOf: (name: string) => `versions of ${name}`,
    rules: 'Rules',
    stories: 'Stories',
    screens: 'Screens',
    modules: 'Modules',
    tasks: 'Tasks',
    more: (count: number) => `${count} more`,
    fewer: 'Fewer',
    all: 'All',
    show: 'Show',
    nothingMatches: 'Nothing matches',
    showEverything: 'Show everything',
    pages: 'Pages',
    previousPage: 'Previous page',
    nextPage: 'Next page',
    range: (first: string, last: string, total: string) => `${first}–${last} of ${total}`,
    commentPlaceholder: 'What should change?',
    send: 'Send',
    delivered: {
      message: { said: (agent: string) => `Sent to ${agent}.`, link: 'See the reply' },
      handoff: {
        said: (agent: string) => `${agent} is in no open session, so your comment waits in a handoff.`,
        link: 'Review the handoff',
      },
    },
  },
  'pt-BR': {
    empty: {
      brief: {
        title: 'Ainda não há brief',
        hint: 'Converse sobre a ideia com o Criativo. As regras se juntam aqui, e o brief vem quando você disser que está pronto.',
      },
      backlog: {
        title: 'Ainda não há histórias',
        hint: 'O product owner as escreve a partir do brief, quando você disser que a necessidade está validada.',
      },
      prototype: {
        title: 'Ainda não há protótipo',
        hint: 'Com o brief escrito, aceite a passagem para o UX designer e receba telas navegáveis.',
      },
      architecture: {
        title: 'Ainda não há arquitetura',
        hint: 'Com o backlog escrito, aceite a passagem para o arquiteto.',
      },
      decisions: {
        title: 'Ainda não há decisões',
        hint: 'O arquiteto registra aqui cada escolha que importa, com o que foi descartado.',
      },
      plan: {
        title: 'Ainda não há plano',
        hint: 'Com os módulos mapeados, aceite a passagem para o dev lead.',
      },
    },
    atWork: (agent) => `${agent} está trabalhando. Esta página se atualiza sozinha.`,
    toConversation: 'Ir para a conversa',
    absent: (key) => `O item ${key} foi retirado ou não faz parte desta funcionalidade.`,
    seeVersions: 'Ver as versões',
    version: (version) => `Versão ${version}`,
    versionsOf: (name) => `versões de ${name}`,
    rules: 'Regras',
    stories: 'Histórias',
    screens: 'Telas',
    modules: 'Módulos',
    tasks: 'Tarefas',
    more: (count) => `mais ${count}`,
    fewer: 'Menos',
    all: 'Tudo',
    show: 'Mostrar',
    nothingMatches: 'Nada encontrado',
    showEverything: 'Mostrar tudo',
    pages: 'Páginas',
    previousPage: 'Página anterior',
    nextPage: 'Próxima página',
    range: (first, last, total) => `${first}–${last} de ${total}`,
    commentPlaceholder: 'O que deve mudar?',
    send: 'Enviar',
    delivered: {
      message: { said: (agent) => `Enviado para ${agent}.`, link: 'Ver a resposta' },
      handoff: {
        said: (agent) =>
          `${agent} não está em nenhuma sessão aberta, então seu comentário aguarda em uma passagem.`,
        link: 'Ver a passagem',
      },
    },
  },
});
