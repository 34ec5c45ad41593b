import { defineStrings } from '../../i18n/strings';

export const useExportStrings = defineStrings({
  en: {
    export: 'Export',
    title: 'Take the work with you',
    hint: 'Each is made from the work as it stands, with stale items and assumptions marked.',
    noPrototype: 'There is no prototype yet.',
    formats: {
      html: {
        name: 'Printable pack',
        audience: 'For a contractor or an investor. It opens in a new tab, to print or save as PDF.',
      },
      markdown: {
        name: 'Delivery pack',
        audience: 'For developers and coding agents: everything, as Markdown in a zip.',
      },
      prototype: {
        name: 'Prototype',
        audience: 'For anyone who should try it: one HTML file that works offline.',
      },
      speckit: {
        name: 'Spec Kit',
        audience: 'For a repository that uses GitHub Spec Kit: spec, plan and tasks.',
      },
      kiro: { name: 'Kiro', audience: 'For a team that builds in Kiro: requirements, design and tasks.' },
      jira: { name: 'Jira', audience: 'For a team that plans in Jira: a CSV for its importer.' },
      events: {
        name: 'Event log',
        audience: 'For an auditor or a script: all that happened in the project, as JSON Lines.',
      },
    },
  },
  'pt-BR': {
    export: 'Exportar',
    title: 'Leve o trabalho com você',
    hint: 'Cada formato sai do trabalho como ele está, com os itens desatualizados e as suposições marcados.',
    noPrototype: 'Ainda não há protótipo.',
    formats: {
      html: {
        name: 'Pacote para impressão',
        audience: 'Para um fornecedor ou investidor. Abre em outra aba, para imprimir ou salvar em PDF.',
      },
      markdown: {
        name: 'Pacote de entrega',
        audience: 'Para desenvolvedores e agentes de código: tudo, em Markdown, num zip.',
      },
      prototype: {
        name: 'Protótipo',
        audience: 'Para quem for experimentar: um arquivo HTML que funciona sem internet.',
      },
      speckit: {
        name: 'Spec Kit',
        audience: 'Para um repositório que usa o GitHub Spec Kit: especificação, plano e tarefas.',
      },
      kiro: { name: 'Kiro', audience: 'Para uma equipe que constrói no Kiro: requisitos, design e tarefas.' },
      jira: { name: 'Jira', audience: 'Para uma equipe que planeja no Jira: um CSV para o importador.' },
      events: {
        name: 'Registro de eventos',
        audience: 'Para auditoria ou scripts: tudo o que aconteceu no projeto, em JSON Lines.',
      },
    },
  },
});
