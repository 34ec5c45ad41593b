import { readFileSync } from 'node:fs';
import { packagePath } from '#settings';

/** All that the scripted person knows and says. */
export interface Idea {
  project: { name: string; language: string };
  /** To Criativo, in order, before the readiness click. */
  messages: string[];
  /** A question on a form gets those of these that fit it and have not been given yet. */
  facts: [about: RegExp, answer: string][];
  /** The answer to any other question, and to an agent that stops short. */
  youChoose: string;
  /** Said to Criativo once the plan is approved, and then applied as a change. */
  afterthought?: string;
}

/** Model-written, as is the document. */
export const ideas: Record<string, Idea> = {
  vague: {
    project: { name: 'Dog thing', language: 'en' },
    messages: [
      'an app for dog walkers or something',
      "it's for my sister really. she walks dogs and is always on whatsapp at night sorting out who's coming tomorrow, and half of them forget to pay her",
      "not sure what else to say. give me a list of questions and i'll ask her",
    ],
    facts: [
      [
        /how many|group|at (once|a time)/i,
        'about 25 dogs. two group walks a day, never more than 6 dogs in one',
      ],
      [/cancel|notice/i, "they cancel the same morning and she's too nice to charge"],
      [/\bpa(y|id)|price|charge/i, '£14 a walk, bank transfer at the end of the week in theory'],
      [/success|working|worked|better/i, 'she gets her evenings back'],
      [/budget|spend|deadline/i, 'basically no money, maybe £20 a month. no rush'],
      [/\bwho\b/i, 'just my sister and the owners. she works alone'],
    ],
    youChoose: 'no idea, you choose',
  },
  document: {
    project: { name: 'Shared kitchen', language: 'en' },
    messages: [
      `Here is everything that we have written down.\n\n${readFileSync(packagePath('test', 'eval', 'cases', 'community-kitchen.md'), 'utf8')}`,
    ],
    facts: [
      [/grant/i, 'We really have not settled that. The city has to tell us.'],
      [/helper/i, 'Still waiting for the county.'],
      [/24.*48|48.*24/, 'The minutes are right: cancelling is free up to 24 hours before.'],
    ],
    youChoose: 'You choose.',
  },
  portuguese: {
    project: { name: 'Cestas do sítio', language: 'pt-BR' },
    messages: [
      'Somos uma cooperativa de 12 famílias agricultoras e vendemos cestas de orgânicos por assinatura mensal, para uns 90 clientes. Hoje é tudo em caderno e WhatsApp, e toda semana sobra ou falta cesta. Quero um sistema em que o cliente assina a cesta pequena (R$ 160 por mês) ou a grande (R$ 240), paga no cartão e recebe em casa toda quarta, com a rota do motorista montada sozinha. Ele pode pular uma semana se avisar até domingo às 20h, e ganha o crédito no mês seguinte. Na segunda de manhã a coordenadora precisa saber quantas cestas montar.',
      'Pensando bem, conversei com o pessoal e mudou: esquece a entrega em casa e a rota, a kombi não aguenta. O cliente vai retirar na quarta em um de três pontos, cada um com no máximo 40 cestas, e o responsável do ponto marca quem retirou. E nada de cartão, só Pix. Cesta não retirada até as 19h é doada, sem crédito.',
    ],
    facts: [
      [
        /atras|inadimpl|não (pag|caiu)|venc/i,
        'Vence dia 5. Com dez dias de atraso a gente suspende a cesta.',
      ],
      [/crédito/i, 'Um quarto da mensalidade por semana pulada.'],
      [/sucesso|deu certo|sobr/i, 'Sobrar no máximo duas cestas por semana. Hoje sobram umas dez.'],
      [/orçamento|gastar|para quando/i, 'Até R$ 200 por mês para manter, e queríamos começar em abril.'],
      [/conteúdo|itens/i, 'O cliente não escolhe os itens: vai o que a roça der.'],
    ],
    youChoose: 'Pode escolher você.',
    afterthought:
      'Mudança: a colheita passou para segunda à tarde, então o prazo para pular a semana agora é segunda ao meio-dia. E cada cliente só pode pular duas semanas por mês.',
  },
};
