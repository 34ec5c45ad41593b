// Ways to name an artifact from its key, for tables of strings in which every kind must look alike.

export const keyed = (words: string) => (key: string) => `${words} ${key}`;

/** For an artifact of which there is one, whose key says nothing to a person. */
export const sole =
  (name: string): ((key: string) => string) =>
  () =>
    name;
