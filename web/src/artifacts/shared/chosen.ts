import { useEffect, useRef } from 'react';
import { useAddress } from './address';

/** Props for the element of an item: when the address names it, it is marked, brought into view and focused. */
export function useChosen<T extends HTMLElement>(key: string) {
  const isChosen = useAddress().get('item') === key;
  const ref = useRef<T>(null);
  useEffect(() => {
    if (!isChosen) return;
    // After the shell has put a page that just opened at its top.
    const frame = requestAnimationFrame(() => {
      const element = ref.current;
      if (!element) return;
      const isInUse = element.contains(document.activeElement);
      const { top, bottom } = element.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) element.scrollIntoView({ block: isInUse ? 'nearest' : 'start' });
      if (!isInUse) element.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [isChosen]);
  return { ref, tabIndex: -1, 'data-chosen': isChosen };
}
