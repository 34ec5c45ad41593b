import { useEffect, useState } from 'react';

/** State that outlives a reload. Each tab has its own, so that two never overwrite each other. */
export function useDraft<T>(name: string, blank: T) {
  const key = `mutirao.draft.${name}`;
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
