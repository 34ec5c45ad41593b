interface Listeners {
  onMove: (element: Element) => void;
  /** With nothing, when the person gave up. */
  onEnd: (element?: Element) => void;
}

const isShown = (element: Element) => {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && element.checkVisibility() && !element.parentElement?.closest('svg');
};

function neighbour(from: Element | undefined, key: string): Element | undefined {
  const all = [...document.body.querySelectorAll('*')].filter(isShown);
  if (!from) return all.find((element) => element.getBoundingClientRect().top >= 0) ?? all[0];
  if (key === 'ArrowLeft') return all.findLast((element) => element !== from && element.contains(from));
  if (key === 'ArrowRight') return all.find((element) => element !== from && from.contains(element));
  return all[all.indexOf(from) + (key === 'ArrowUp' ? -1 : 1)];
}

/** Lets the person choose an element of the body, by pointer or arrow keys, until `signal` aborts. */
export function pick(signal: AbortSignal, { onMove, onEnd }: Listeners): void {
  let current: Element | undefined;
  const moveTo = (element: Element) => onMove((current = element));
  const inBody = ({ target }: Event) =>
    target instanceof Element && document.body.contains(target) ? target : undefined;
  // Captured and swallowed, so that choosing a link or a button does not also use it.
  const options = { capture: true, signal };
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  function onPointer(event: Event) {
    const element = inBody(event);
    if (!element) return;
    swallow(event);
    if (event.type === 'click') onEnd(element);
    else if (element !== current) moveTo(element);
  }

  function onKey(event: KeyboardEvent) {
    if (!/^(Arrow|Enter$|Escape$)/.test(event.key)) return;
    swallow(event);
    if (event.key === 'Escape') onEnd();
    else if (event.key === 'Enter') onEnd(current);
    else {
      const next = neighbour(current, event.key);
      next?.scrollIntoView({ block: 'nearest' });
      if (next) moveTo(next);
    }
  }

  for (const type of ['pointermove', 'pointerdown', 'mousedown', 'mouseup', 'click']) {
    addEventListener(type, onPointer, options);
  }
  addEventListener('keydown', onKey, options);
}
