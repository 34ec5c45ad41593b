import { counted, defineStrings } from '../../i18n/strings';

export const useTokenStrings = defineStrings({
  en: {
    title: 'Design tokens',
    intro:
      'Give every prototype of this project your own colours, fonts and corners. Choose a CSS file with custom properties or a DTCG .tokens.json, or drop it here.',
    choose: 'Choose a file',
    replace: 'Replace the file',
    remove: 'Remove',
    done: 'Done',
    tooLarge: (file: string, kilobytes: number) =>
      `${file} is larger than ${kilobytes} KB. Send only the part that declares tokens.`,
    unreadable: (file: string) => `${file} could not be opened. Choose a single file.`,
    count: (count: number) => counted(count, 'token', 'tokens'),
    themes: {
      both: 'Light and dark.',
      light: 'The file has one theme, so prototypes stay light.',
      dark: 'The file has one theme, so prototypes stay dark.',
    },
    mapped: 'What they set',
    yours: 'Yours',
    ours: 'In the prototype',
    adjusted: 'Adjusted to be readable',
    derived: 'Other shades follow from these. A font shows only where it is installed.',
    noBrandColour:
      'No name says which colour is the brand’s, so buttons and links keep theirs. Call it --primary or --brand.',
    all: 'All tokens',
    renamed: (name: string) => `${name} in your file`,
    more: (count: number) => `And ${count} more.`,
    skipped: 'Left out',
  },
  'pt-BR': {
    title: 'Tokens de design',
    intro:
      'Dê a todos os protótipos deste projeto as suas cores, fontes e cantos. Escolha um arquivo CSS com propriedades personalizadas ou um .tokens.json (DTCG), ou solte-o aqui.',
    choose: 'Escolher um arquivo',
    replace: 'Trocar o arquivo',
    remove: 'Remover',
    done: 'Concluir',
    tooLarge: (file: string, kilobytes: number) =>
      `${file} tem mais de ${kilobytes} KB. Envie só a parte que declara os tokens.`,
    unreadable: (file: string) => `Não foi possível abrir ${file}. Escolha um único arquivo.`,
    count: (count: number) => counted(count, 'token', 'tokens'),
    themes: {
      both: 'Claro e escuro.',
      light: 'O arquivo tem um só tema, então os protótipos ficam sempre claros.',
      dark: 'O arquivo tem um só tema, então os protótipos ficam sempre escuros.',
    },
    mapped: 'O que eles definem',
    yours: 'Seu',
    ours: 'No protótipo',
    adjusted: 'Ajustado para ficar legível',
    derived: 'Os outros tons derivam destes. Uma fonte só aparece onde está instalada.',
    noBrandColour:
      'Nenhum nome diz qual é a cor da marca, então botões e links mantêm a deles. Chame-a de --primary ou --cor-primaria.',
    all: 'Todos os tokens',
    renamed: (name: string) => `${name} no seu arquivo`,
    more: (count: number) => `E mais ${count}.`,
    skipped: 'Deixados de fora',
  },
});
