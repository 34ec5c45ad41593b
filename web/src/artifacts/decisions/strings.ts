import { defineStrings } from '../../i18n/strings';

export const useDecisionStrings = defineStrings({
  en: { context: 'Context', decision: 'Decision', consequences: 'Consequences', alternatives: 'Turned down' },
  'pt-BR': {
    context: 'Contexto',
    decision: 'Decisão',
    consequences: 'Consequências',
    alternatives: 'Alternativas descartadas',
  },
});
