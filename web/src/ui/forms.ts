import type { KeyboardEvent, SubmitEvent } from 'react';

/** A submit handler that keeps the page, and reads the form's fields by name, trimmed. */
export const submitted =
  (handle: (field: (name: string) => string) => void) => (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    handle((name) => {
      const value = fields.get(name);
      return typeof value === 'string' ? value.trim() : '';
    });
  };

/** For a form whose text areas keep Enter for a new line. */
export function submitOnModEnter({ key, metaKey, ctrlKey, currentTarget }: KeyboardEvent<HTMLFormElement>) {
  if (key === 'Enter' && (metaKey || ctrlKey)) currentTarget.requestSubmit();
}

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
