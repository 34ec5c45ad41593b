import { defineStrings } from '../../i18n/strings';

export const useArchitectureStrings = defineStrings({
  en: {
    diagrams: 'Diagrams',
    views: {
      context: { name: 'Context', caption: 'C4 level 1: who and what the system deals with' },
      containers: { name: 'Containers', caption: 'C4 level 2: the parts inside the system' },
      modules: { name: 'Module map', caption: 'An arrow points to what a module depends on' },
    },
    diagramOf: (name: string) => `Diagram: ${name}. The text below it says the same.`,
    notDrawn: 'The diagram could not be drawn. Everything in it is written below.',
    actorKinds: { person: 'Person', system: 'Outside system' },
    dependsOn: 'Depends on',
    withoutModule: 'Stories with no module',
    image: 'Container image',
  },
  'pt-BR': {
    diagrams: 'Diagramas',
    views: {
      context: { name: 'Contexto', caption: 'C4 nível 1: com quem e com o que o sistema lida' },
      containers: { name: 'Contêineres', caption: 'C4 nível 2: as partes de dentro do sistema' },
      modules: { name: 'Mapa de módulos', caption: 'A seta aponta para aquilo de que o módulo depende' },
    },
    diagramOf: (name) => `Diagrama: ${name}. O texto abaixo diz o mesmo.`,
    notDrawn: 'Não foi possível desenhar o diagrama. Tudo o que há nele está escrito abaixo.',
    actorKinds: { person: 'Pessoa', system: 'Sistema externo' },
    dependsOn: 'Depende de',
    withoutModule: 'Histórias sem módulo',
    image: 'Imagem de contêiner',
  },
});
