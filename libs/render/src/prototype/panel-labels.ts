const english = {
  prototype: 'Prototype',
  review: 'Review',
  workedExample: 'Worked example',
  scripted: 'This is the worked example. Its content is model-written and replayed from a script.',
  width: 'Screen width',
  fullWidth: 'Full width',
  phone: 'Phone',
  screens: 'Screens',
  notes: 'Notes on this screen',
  noNotes: 'No notes.',
  rules: 'Rules',
  journeys: 'Journeys',
  personas: 'Personas',
  frustration: 'Frustration',
  summary: 'Summary',
};

export type PanelLabels = typeof english;

const portuguese: PanelLabels = {
  prototype: 'Protótipo',
  review: 'Revisar',
  workedExample: 'Exemplo pronto',
  scripted: 'Este é o exemplo pronto. O conteúdo foi escrito por um modelo e é reproduzido de um roteiro.',
  width: 'Largura da tela',
  fullWidth: 'Largura total',
  phone: 'Celular',
  screens: 'Telas',
  notes: 'Anotações desta tela',
  noNotes: 'Sem anotações.',
  rules: 'Regras',
  journeys: 'Jornadas',
  personas: 'Personas',
  frustration: 'Frustração',
  summary: 'Resumo',
};

export const panelLabels = (language: string): PanelLabels => (/^pt/i.test(language) ? portuguese : english);
