import { defineStrings } from '../../i18n/strings';

export const usePlanStrings = defineStrings({
  en: {
    download: 'Download the pack',
    statuses: {
      pending: 'This plan waits for your approval. Nothing is committed until then.',
      approved: 'Approved. The delivery pack is being committed.',
      executed: 'Approved. The delivery pack is in the repository, at commit',
      denied: 'This plan was sent back to the dev lead.',
      failed: 'Approved, but the delivery pack could not be committed.',
      superseded: 'This plan was set aside without a decision. Ask the dev lead to propose it again.',
    },
    decide: 'Decide in the conversation',
    outOfDate: 'What this plan rests on has changed since it was made.',
    changed: 'Changed or new',
    wave: (number: number) => `Wave ${number}`,
    sideBySide: (count: number): string => (count === 1 ? '1 task' : `${count} tasks, side by side`),
    sizes: { S: 'Small', M: 'Medium', L: 'Large' },
    module: 'Module',
    after: 'After',
  },
  'pt-BR': {
    download: 'Baixar o pacote',
    statuses: {
      pending: 'Este plano aguarda sua aprovação. Até lá, nada vai para o repositório.',
      approved: 'Aprovado. O pacote de entrega está indo para o repositório.',
      executed: 'Aprovado. O pacote de entrega está no repositório, no commit',
      denied: 'Este plano foi devolvido ao dev lead.',
      failed: 'Aprovado, mas o pacote de entrega não pôde ser gravado no repositório.',
      superseded: 'Este plano ficou sem decisão. Peça ao dev lead que o proponha de novo.',
    },
    decide: 'Decidir na conversa',
    outOfDate: 'A base deste plano mudou desde que ele foi feito.',
    changed: 'Alterados ou novos',
    wave: (number) => `Onda ${number}`,
    sideBySide: (count) => (count === 1 ? '1 tarefa' : `${count} tarefas, em paralelo`),
    sizes: { S: 'Pequena', M: 'Média', L: 'Grande' },
    module: 'Módulo',
    after: 'Depois de',
  },
});
