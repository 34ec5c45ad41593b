import { defineStrings } from '../../i18n/strings';

export const useCodebaseStrings = defineStrings({
  en: {
    codebase: 'Codebase',
    none: 'No codebase',
    noneHint:
      'With one, the architect and the dev lead read your code, and each approved plan lands on its own branch.',
    choose: 'Choose a codebase',
    change: 'Change',
    declare: 'None is declared yet. Run this where Mutirão is installed, then restart it:',
    declareCommand: 'mutirao codebase add <folder>',
    undeclared:
      'It has left the configuration file. Declare it again with “mutirao codebase add”, or choose another.',
    reads: (branch: string | undefined) => (branch ? `Read from ${branch}.` : 'Read from its main branch.'),
    pushes: (remote: string | undefined) =>
      remote ? `Approved plans are pushed to ${remote}.` : 'Nothing is pushed.',
    chooseHint:
      'Your working tree and your branches stay untouched. Saving the same codebase again has the agents read its newest commit.',
    ownRepository: 'Approved plans go to the project’s own repository.',
    save: 'Save',
    branch: 'Branch',
    directory: 'Directory',
    pinned: 'Read at',
    pushed: 'Pushed',
    notPushed: 'Not pushed',
    specKit: 'Building with Spec Kit',
    specKitHint: 'Spec Kit picks the feature from this variable, not from the branch:',
  },
  'pt-BR': {
    codebase: 'Base de código',
    none: 'Sem base de código',
    noneHint:
      'Com uma, o arquiteto e o dev lead leem o seu código, e cada plano aprovado vai para um branch próprio.',
    choose: 'Escolher uma base de código',
    change: 'Trocar',
    declare: 'Nenhuma foi declarada ainda. Rode isto onde o Mutirão está instalado e reinicie-o:',
    declareCommand: 'mutirao codebase add <pasta>',
    undeclared:
      'Ela saiu do arquivo de configuração. Declare-a de novo com “mutirao codebase add” ou escolha outra.',
    reads: (branch) => (branch ? `Lida do branch ${branch}.` : 'Lida do branch principal.'),
    pushes: (remote) =>
      remote ? `Os planos aprovados são enviados para ${remote}.` : 'Nada é enviado a um remoto.',
    chooseHint:
      'Sua árvore de trabalho e seus branches ficam intactos. Salvar a mesma base de novo faz os agentes lerem o commit mais recente.',
    ownRepository: 'Os planos aprovados vão para o repositório do próprio projeto.',
    save: 'Salvar',
    branch: 'Branch',
    directory: 'Pasta',
    pinned: 'Lida em',
    pushed: 'Enviado',
    notPushed: 'Não enviado',
    specKit: 'Para construir com o Spec Kit',
    specKitHint: 'O Spec Kit escolhe a funcionalidade por esta variável, e não pelo branch:',
  },
});
