import { defineStrings } from '../../i18n/strings';

export const useRulesStrings = defineStrings({
  en: {
    title: 'Rules',
    none: 'What you settle with Criativo gathers here, each rule marked as stated by you or assumed.',
    assumedCount: (count: number) => `${count} assumed`,
    assumedHint: 'These are not your words. Confirm the rule, or drop it.',
    withdrawnCount: (count: number) => `${count} withdrawn`,
    ready: "I'm ready — the need is validated",
    readyTooltip:
      'Closes discovery and records that you validated the need. Criativo writes the brief, and the product owner comes in without another click.',
    validated: 'The need is validated.',
    readyHint: 'Press it when these rules describe the need.',
  },
  'pt-BR': {
    title: 'Regras',
    none: 'O que você combinar com o Criativo aparece aqui, cada regra marcada como declarada por você ou suposta.',
    assumedCount: (count) => (count === 1 ? '1 suposta' : `${count} supostas`),
    assumedHint: 'Estas palavras não são suas. Confirme a regra ou descarte-a.',
    withdrawnCount: (count) => (count === 1 ? '1 retirada' : `${count} retiradas`),
    ready: 'Estou pronto — a necessidade está validada',
    readyTooltip:
      'Encerra a descoberta e registra que você validou a necessidade. O Criativo escreve o brief, e o product owner entra sem outro clique.',
    validated: 'A necessidade está validada.',
    readyHint: 'Use quando estas regras descreverem a necessidade.',
  },
});
