import { defineStrings } from '../i18n/strings';

export const useHomeStrings = defineStrings({
  en: {
    welcome: 'From an idea to a plan you can build',
    welcomeLead:
      'Talk it through with a small team of agents. They do the writing; every decision stays with you.',
    exampleTitle: 'See it work, step by step',
    exampleHint:
      'A fictional bicycle workshop goes from a vague wish to an approved plan. The replies are scripted and cost nothing; everything else really runs.',
    startExample: 'Start the worked example',
    example: 'Worked example',
    ownTitle: 'Bring your own idea',
    ownHint:
      'A model is connected. Name the project, then tell Criativo what is on your mind, or drop in a document.',
    noModel: 'No model is connected yet, so only the worked example can answer.',
    connectModel: 'Connect a model',
    projects: 'Projects',
    newProject: 'New project',
    nothingWaits: 'Nothing waits for you',
    waits: {
      handoff: (agent: string) => `Accept a handoff to ${agent}`,
      approval: (agent: string) => `Review the plan from ${agent}`,
      questions: (agent: string) => `Answer questions from ${agent}`,
      failure: (agent: string) => `${agent} needs a retry`,
    },
    andMore: (count: number) => `and ${count} more`,
    working: (agents: string) => `At work: ${agents}`,
    name: 'Name',
    nameHint: 'One project is one product.',
    language: 'Language of the documents',
    languageHint: 'Agents reply in whichever language you write.',
    budget: 'Budget, in US dollars',
    budgetHint: 'No model is called once it is spent. You can change it later.',
    create: 'Create project',
  },
  'pt-BR': {
    welcome: 'Da ideia a um plano pronto para construir',
    welcomeLead:
      'Converse com uma pequena equipe de agentes. Eles escrevem; cada decisão continua sendo sua.',
    exampleTitle: 'Veja funcionando, passo a passo',
    exampleHint:
      'Uma oficina de bicicletas fictícia vai de um desejo vago a um plano aprovado. As respostas são roteirizadas, em inglês, e não custam nada; todo o resto roda de verdade.',
    startExample: 'Começar o exemplo guiado',
    example: 'Exemplo guiado',
    ownTitle: 'Traga a sua ideia',
    ownHint:
      'Há um modelo conectado. Dê nome ao projeto e conte ao Criativo o que tem em mente, ou solte um documento.',
    noModel: 'Ainda não há modelo conectado, então só o exemplo guiado responde.',
    connectModel: 'Conectar um modelo',
    projects: 'Projetos',
    newProject: 'Novo projeto',
    nothingWaits: 'Nada à sua espera',
    waits: {
      handoff: (agent) => `Aceitar a passagem para ${agent}`,
      approval: (agent) => `Revisar o plano de ${agent}`,
      questions: (agent) => `Responder às perguntas de ${agent}`,
      failure: (agent) => `${agent} precisa de nova tentativa`,
    },
    andMore: (count) => `e mais ${count}`,
    working: (agents) => `Trabalhando: ${agents}`,
    name: 'Nome',
    nameHint: 'Um projeto é um produto.',
    language: 'Idioma dos documentos',
    languageHint: 'Os agentes respondem no idioma em que você escrever.',
    budget: 'Orçamento, em dólares americanos',
    budgetHint: 'Quando ele acaba, nenhum modelo é chamado. Dá para mudar depois.',
    create: 'Criar projeto',
  },
});
