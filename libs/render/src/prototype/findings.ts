/** What cleaning a screen notices on the way, each thing once, in the order met. */
export class Findings {
  readonly removed = new Set<string>();
  readonly rawColours = new Set<string>();
}

/** A name from the input, cut short enough to quote back to the model. */
export const quoted = (name: string): string => name.slice(0, 40);
