import { useEffect, useState } from 'react';

const keyOf = (name: string) => `mutirao.draft.${name}`;

/** For a form that leaves the page as it is sent, too soon to store its blank state. */
export const forgetDraft = (name: string) => sessionStorage.removeItem(keyOf(name));

/** State that outlives a reload. Each tab has its own, so that two never overwrite each other. */
export function useDraft<T>(name: string, blank: T) {
  const key = keyOf(name);
  const [draft, setDraft] = useState(
    () => JSON.parse(sessionStorage.getItem(key) ?? JSON.stringify(blank)) as T,
  );
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // Storage is full. The draft is still on the page.
    }
  }, [key, draft]);
  return [draft, setDraft] as const;
}
