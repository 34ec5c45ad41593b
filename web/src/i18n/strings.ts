import { type Language, usePreferences } from '../preferences';

export const useLanguage = (): Language => usePreferences((preferences) => preferences.language);

/** Makes the hook for one folder's strings. English sets the shape, and Portuguese must match it to compile. */
export function defineStrings<T>(strings: { en: T; 'pt-BR': NoInfer<T> }): () => T {
  return function useStrings() {
    return strings[useLanguage()];
  };
}

/** For keys that come from the server, which may know some that this client does not. */
export const lookUp = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** `counted(2, 'rule', 'rules')` is "2 rules". */
export const counted = (count: number, one: string, many: string) => `${count} ${count === 1 ? one : many}`;
