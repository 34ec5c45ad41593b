import { defineStrings } from '../../i18n/strings';

export const useHandoverStrings = defineStrings({
  en: {
    notApproved: 'No approved plan yet',
    notApprovedHint:
      'Once a plan is approved, a coding agent can take its tasks one by one and report back here.',
    lead: 'A coding agent reads the brief, the stories and the architecture, takes the next task that is ready, and reports each one done. It can accept and approve nothing.',
    tokenTitle: 'Make a token',
    tokenHint: 'It acts for you in this project alone: it reads, works on tasks and asks questions.',
    forViewer: 'A viewer’s token could take no task. Ask a member to connect the coding agent.',
    makeToken: 'Make a token',
    makeAnother: 'Make another',
    tokenName: (feature: number) => `Coding agent, feature ${feature}`,
    tokenMade: 'The token is in the lines below, and is shown only now.',
    tokenLost: 'A token was made, but the reply that held it was lost. Make another.',
    revoke: 'Revoke it in the settings.',
    addTitle: 'Add the server',
    onPath: 'The coding agent’s machine needs mutirao on its PATH: “npm link” in a checkout puts it there.',
    claudeCode: 'Claude Code: run this in your codebase',
    cursor: 'Cursor: put this in ~/.cursor/mcp.json, which keeps the token out of your repository',
    startTitle: 'Set it to work',
    startHint: 'Tell it, for instance:',
    prompt:
      'Claim the next task from mutirao, build it, commit it and mark it done. Go on until none is ready. When unsure, ask the team.',
  },
  'pt-BR': {
    notApproved: 'Ainda não há plano aprovado',
    notApprovedHint:
      'Com um plano aprovado, um agente de código pode assumir as tarefas uma a uma e prestar contas aqui.',
    lead: 'Um agente de código lê o brief, as histórias e a arquitetura, assume a próxima tarefa pronta e avisa a cada conclusão. Ele não aceita nem aprova nada.',
    tokenTitle: 'Crie um token',
    tokenHint: 'Ele age por você só neste projeto: lê, trabalha nas tarefas e faz perguntas.',
    forViewer:
      'O token de quem só lê não pode assumir tarefas. Peça a um membro que conecte o agente de código.',
    makeToken: 'Criar um token',
    makeAnother: 'Criar outro',
    tokenName: (feature) => `Agente de código, funcionalidade ${feature}`,
    tokenMade: 'O token está nas linhas abaixo e só aparece agora.',
    tokenLost: 'Um token foi criado, mas a resposta que o trazia se perdeu. Crie outro.',
    revoke: 'Revogue-o nas configurações.',
    addTitle: 'Adicione o servidor',
    onPath: 'A máquina do agente de código precisa do mutirao no PATH: basta rodar “npm link” em um clone.',
    claudeCode: 'Claude Code: rode isto na sua base de código',
    cursor: 'Cursor: ponha isto em ~/.cursor/mcp.json, o que deixa o token fora do seu repositório',
    startTitle: 'Ponha-o para trabalhar',
    startHint: 'Diga a ele, por exemplo:',
    prompt:
      'Assuma a próxima tarefa do mutirao, implemente, faça o commit e marque-a como concluída. Siga até não haver nenhuma pronta. Na dúvida, pergunte à equipe.',
  },
});
