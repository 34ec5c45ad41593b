import { createHash } from 'node:crypto';

/** The same seed gives the same numbers. */
export function seeded(seed: string) {
  let drawn = 0;
  const share = () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(share() * (most - least + 1));
  return {
    between,
    oneOf: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)],
    shuffled: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, place: share() }))
        .sort((one, other) => one.place - other.place)
        .map(({ item }) => item),
  };
}

export type Random = ReturnType<typeof seeded>;
