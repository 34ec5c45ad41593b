import type { Theme } from '../../preferences';

// No script runs in the frame. It shares the app's origin, so the app steers and watches it from outside.

const watchEveryMs = 250;
/** No screen's id starts with an underscore. */
const noScreen = '#_';

/** By style, not by fragment: going to a fragment would also scroll the page around the frame. */
export function showScreen(page: Document, id: string): void {
  for (const screen of page.querySelectorAll<HTMLElement>('[data-screen]')) {
    screen.style.display = screen.id === id ? 'block' : 'none';
    screen.tabIndex = -1;
  }
  page.querySelector('[data-stage]')?.scrollTo(0, 0);
  // The link that had the keyboard's focus has just been hidden.
  if (page.hasFocus()) page.getElementById(id)?.focus({ preventScroll: true });
}

export function showTheme(page: Document, theme: Theme): void {
  page.documentElement.dataset.theme = theme;
}

/** Tells of each link that the person follows, until the returned function is called. */
export function watchLinks(page: Document, onScreen: (id: string) => void): () => void {
  const onClick = (event: MouseEvent) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href) return;
    event.preventDefault();
    onScreen(href.slice(1));
  };
  page.addEventListener('click', onClick);

  // Where a browser calls no listener on a page without scripts, the click shows in the frame's location.
  const timer = setInterval(() => {
    const { hash, href } = new URL(page.URL);
    if (hash === '' || hash === noScreen) return;
    page.location.replace(new URL(noScreen, href));
    onScreen(hash.slice(1));
  }, watchEveryMs);

  return () => {
    page.removeEventListener('click', onClick);
    clearInterval(timer);
  };
}
