import type { Language } from '../preferences';
import { defineStrings } from './strings';

function formatsOf(language: Language) {
  const dollars = new Intl.NumberFormat(language, { style: 'currency', currency: 'USD' });
  const number = new Intl.NumberFormat(language);
  const list = new Intl.ListFormat(language);
  const dates = (options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(language, options);
    return (iso: string) => format.format(new Date(iso));
  };
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
  return {
    money: (micros: number, isEstimate = false) =>
      (isEstimate ? '≈ ' : '') + dollars.format(micros / 1_000_000),
    number: (value: number) => number.format(value),
    list: (items: string[]) => list.format(items),
    time: dates(clock),
    date: dates({ dateStyle: 'medium' }),
    dateTime: dates({ day: 'numeric', month: 'short', ...clock }),
  };
}

export const useFormat = defineStrings({ en: formatsOf('en'), 'pt-BR': formatsOf('pt-BR') });
