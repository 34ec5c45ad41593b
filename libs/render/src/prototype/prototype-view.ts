import type { DesignTokens } from '#domain';

export interface PrototypeView {
  title: string;
  language: string;
  /** True for the worked example, whose model replies are replayed. */
  scripted: boolean;
  resumo: string;
  personas: { name: string; goal: string; frustration?: string }[];
  jornadas: { title: string; persona: string; steps: { screen: string; action: string }[] }[];
  prototipo: {
    /** The first screen is the entry. Each `html` has been through `cleanScreenHtml`. */
    telas: { id: string; name: string; html: string; rules: string[] }[];
    anotacoes: { screen: string; text: string }[];
  };
  ruleTitles: Record<string, string>;
  /** The project's own look, if it has one. */
  tokens?: DesignTokens;
}
