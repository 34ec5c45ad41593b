import { type Feature, slugOf } from '#domain';

/** The number keeps directories apart, so a name with no Latin letters can fall back on a fixed word. */
export const packDirectory = ({ number, name, directory }: Feature): string =>
  directory ?? `specs/${String(number).padStart(3, '0')}-${slugOf(name, 'feature')}`;

/** `NNN-slug`: names a feature's downloads, and its folder in other tools. */
export const packName = (feature: Feature): string => packDirectory(feature).replace(/^.*\//, '');
