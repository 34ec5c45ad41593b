import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Language = 'en' | 'pt-BR';
export type Theme = 'system' | 'light' | 'dark';

export const languageNames: Record<Language, string> = { en: 'English', 'pt-BR': 'Português (Brasil)' };

interface Preferences {
  language: Language;
  theme: Theme;
}

const storageKey = 'mutirao.preferences';

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({ language: navigator.language.startsWith('pt') ? 'pt-BR' : 'en', theme: 'system' }),
    {
      name: storageKey,
    },
  ),
);

/** Keeps the document in step with the preferences, whichever tab changes them. */
export function applyPreferences(): void {
  const apply = ({ language, theme }: Preferences) => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  };
  apply(usePreferences.getState());
  usePreferences.subscribe(apply);
  window.addEventListener('storage', ({ key }) => {
    if (key === storageKey) void usePreferences.persist.rehydrate();
  });
}
