import { useLocation, useSearchParams } from 'wouter';

export type Changes = Record<string, string | number | undefined>;

/** A page keeps what it shows in its query string, so that any view of it can be linked to. */
export function useAddress() {
  const [path, navigate] = useLocation();
  const [search] = useSearchParams();

  function hrefWith(changes: Changes): string {
    const next = new URLSearchParams(search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === '') next.delete(name);
      else next.set(name, String(value));
    }
    return next.size > 0 ? `${path}?${next.toString()}` : path;
  }

  const get = (name: string) => search.get(name) ?? undefined;
  return {
    get,
    /** Anything but one of the options reads as the first. */
    oneOf: <T extends string>(name: string, options: readonly [T, ...T[]]) =>
      options.find((option) => option === get(name)) ?? options[0],
    /** A whole number from 1 to `most`, or nothing. */
    count: (name: string, most: number) => {
      const value = Number(get(name));
      return Number.isInteger(value) && value >= 1 && value <= most ? value : undefined;
    },
    hrefWith,
    go: (changes: Changes, options?: { replace: boolean }) => navigate(hrefWith(changes), options),
  };
}
