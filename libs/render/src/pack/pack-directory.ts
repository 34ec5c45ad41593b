import { type Feature, slugOf } from '#domain';

/** The number keeps directories apart, so a name with no Latin letters can fall back on a fixed word. */
export const packDirectory = ({ number, name }: Feature): string =>
  `specs/${String(number).padStart(3, '0')}-${slugOf(name, 'feature')}`;
