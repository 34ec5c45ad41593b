import { defineStrings } from '../../i18n/strings';

export const useComposerStrings = defineStrings({
  en: {
    message: 'Message',
    placeholder: (agent: string) => `Write to ${agent}…`,
    recipient: 'Recipient',
    send: 'Send',
    queue: 'Queue',
    attach: 'Add a Markdown or text document',
    dropHere: 'Drop a Markdown or text document',
    joining: (agent: string) => `${agent} joins once the brief is written.`,
    keys: 'Shift+Enter for a new line',
    tooLong: (length: string, limit: string, hasDocuments: boolean) =>
      `${hasDocuments ? 'With its documents, this' : 'This'} is ${length} characters long, and a message holds ${limit}. Send it in parts.`,
    tooMany: (limit: number) =>
      `A message takes ${limit} documents. Remove some, and send them with the next.`,
    limits: (count: number, most: number, length: string, limit: string) =>
      `${count} of ${most} documents · ${length} of ${limit} characters`,
    attached: 'Attached documents',
    remove: (name: string) => `Remove ${name}`,
    takeRules: (count: number): string =>
      count === 1
        ? 'Read this document and record the rules in it.'
        : 'Read these documents and record the rules in them.',
    read: (count: number): string => (count === 1 ? 'Read this document.' : 'Read these documents.'),
    attachPath: 'Add a file of the codebase',
    path: (codebase: string) => `Its path in ${codebase}`,
    pathHint: 'It is read as last committed, when you send the message, and counts towards its length.',
    attachSubmit: 'Add',
    onlyReading: 'As a viewer you can read this conversation, but not write in it.',
    documents: {
      notText: (name: string) =>
        `${name} is not UTF-8 text. Save it as Markdown or plain text in UTF-8, then add it again.`,
      tooLong: (name: string, limit: string) =>
        `${name} is too long: a message holds ${limit} characters. Add it in parts.`,
      empty: (name: string) => `${name} is empty.`,
      unreadable: (name: string) => `${name} could not be read. Add a file, not a folder.`,
    },
    guide: 'Worked example',
    steps: ['Talk', 'Validate', 'Hand off', 'Approve'],
    moves: {
      say: 'You play the workshop’s owner. This is your next line:',
      answer: 'Criativo has questions. The owner’s answers are filled in above: read them, then send.',
      validate: 'Look over the rules, one of which is only assumed. Then press “I’m ready”.',
      accept: 'No agent starts until you say so. Accept the highlighted handoff.',
      approve: 'Nothing is committed before you approve. Read the plan above, then approve it.',
      retry: 'A turn was interrupted. Retry it to go on.',
      wait: 'The team is at work. Meanwhile, the project’s other pages fill in.',
      done: 'That is the whole flow. Click through the prototype, or bring an idea of your own.',
    },
    sendLine: 'Send this line',
    openPrototype: 'Open the prototype',
    ownProject: 'Start your own project',
  },
  'pt-BR': {
    message: 'Mensagem',
    placeholder: (agent) => `Escreva para ${agent}…`,
    recipient: 'Destinatário',
    send: 'Enviar',
    queue: 'Pôr na fila',
    attach: 'Incluir um documento Markdown ou de texto',
    dropHere: 'Solte um documento Markdown ou de texto',
    joining: (agent) => `${agent} entra assim que o brief for escrito.`,
    keys: 'Shift+Enter quebra a linha',
    tooLong: (length, limit, hasDocuments) =>
      `${hasDocuments ? 'Com os documentos, o' : 'O'} texto tem ${length} caracteres, e uma mensagem comporta ${limit}. Envie em partes.`,
    tooMany: (limit) => `Uma mensagem leva ${limit} documentos. Remova alguns e envie-os na próxima.`,
    limits: (count, most, length, limit) =>
      `${count} de ${most} documentos · ${length} de ${limit} caracteres`,
    attached: 'Documentos anexados',
    remove: (name) => `Remover ${name}`,
    takeRules: (count) =>
      count === 1
        ? 'Leia este documento e registre as regras dele.'
        : 'Leia estes documentos e registre as regras deles.',
    read: (count) => (count === 1 ? 'Leia este documento.' : 'Leia estes documentos.'),
    attachPath: 'Incluir um arquivo da base de código',
    path: (codebase) => `Caminho em ${codebase}`,
    pathHint: 'Ele é lido como está no último commit, quando você envia a mensagem, e conta no tamanho dela.',
    attachSubmit: 'Incluir',
    onlyReading: 'Com acesso de leitura, você acompanha esta conversa, mas não escreve nela.',
    documents: {
      notText: (name) =>
        `${name} não é texto em UTF-8. Salve como Markdown ou texto simples em UTF-8 e inclua de novo.`,
      tooLong: (name, limit) =>
        `${name} é longo demais: uma mensagem comporta ${limit} caracteres. Inclua em partes.`,
      empty: (name) => `${name} está vazio.`,
      unreadable: (name) => `Não foi possível ler ${name}. Inclua um arquivo, não uma pasta.`,
    },
    guide: 'Exemplo guiado',
    steps: ['Conversar', 'Validar', 'Passar', 'Aprovar'],
    moves: {
      say: 'Você faz o papel de quem toca a oficina. Esta é a sua próxima fala:',
      answer: 'O Criativo tem perguntas. As respostas já estão preenchidas acima: leia e envie.',
      validate: 'Confira as regras; uma delas é só suposta. Depois, use “Estou pronto”.',
      accept: 'Nenhum agente começa sem você. Aceite a passagem em destaque.',
      approve: 'Nada vai para o repositório antes da sua aprovação. Leia o plano acima e aprove.',
      retry: 'Um turno foi interrompido. Tente de novo para continuar.',
      wait: 'A equipe está trabalhando. Enquanto isso, as outras páginas do projeto vão ganhando conteúdo.',
      done: 'Esse é o fluxo inteiro. Navegue pelo protótipo ou traga uma ideia sua.',
    },
    sendLine: 'Enviar esta fala',
    openPrototype: 'Abrir o protótipo',
    ownProject: 'Criar meu projeto',
  },
});
