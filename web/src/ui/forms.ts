import type { SubmitEvent } from 'react';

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
