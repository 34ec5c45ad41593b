/** 12 for BR-12. Other tools' numbers come from keys, so that none shifts when an item is added or withdrawn. */
export const numberOf = (key: string): number => Number(key.slice(key.lastIndexOf('-') + 1));
