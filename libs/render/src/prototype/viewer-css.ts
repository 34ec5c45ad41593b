// The viewer selects by data attributes, which cleaning takes out of screens, and never by a class of its own.

/** Paint containment clips a screen to its box, however it positions its content. */
export const STAGE_CSS = `
body { display: flex; height: 100dvh; overflow: hidden; }
[data-stage] { container-type: size; flex: 1; min-width: 0; min-height: 0; overflow: auto; }
[data-screen] {
  container: screen / inline-size; contain: paint; display: none; min-height: 100%; margin-inline: auto;
  background: var(--canvas); outline: none;
}
[data-screen]:target, [data-stage]:not(:has(> :target)) > [data-screen="0"] { display: block; }
`;

const PANEL_CSS = `
[data-panel] {
  display: flex; flex: none; flex-direction: column; background: var(--surface-muted); font-size: var(--size-sm);
}
[data-panel] > header { position: relative; padding: var(--space-2) var(--space-4); line-height: 1.35; }
[data-title] { overflow: hidden; font-weight: 600; text-overflow: ellipsis; white-space: nowrap; }
[data-panel-body] { overflow-y: auto; border-top: 1px solid var(--border); scrollbar-width: thin; }
[data-section]:first-child { border-top: 0; }
[data-section] { padding: var(--space-3) var(--space-4); border-top: 1px solid var(--border); }
[data-section] :is(h2, summary) { color: var(--text-muted); font-size: var(--size-xs); font-weight: 600; letter-spacing: 0; }
[data-section] h2 { margin-bottom: var(--space-2); }
[data-section] * + h2 { margin-top: var(--space-4); }
[data-section] h3 { font-size: inherit; }
[data-section] :is(.badge, .segmented) { background: var(--border); }
[data-section] :is(.badge, .segmented > *) { color: var(--text); }
[data-link] {
  display: block; margin-inline: calc(-1 * var(--space-2)); padding: var(--space-1) var(--space-2);
  border-radius: var(--radius-sm); color: var(--text); text-decoration: none;
}
[data-section] li > [data-link] { margin-inline-start: 0; }
[data-link]:hover { background: var(--border); }
[data-about] { display: none; }
[data-toggle]:has(:focus-visible) { outline: 2px solid var(--accent); }
@media (width < 960px) {
  body { flex-direction: column; }
  [data-panel] { max-height: 55dvh; border-top: 1px solid var(--border-strong); }
  [data-toggle]:not(:has(:checked)) > .icon { rotate: 180deg; }
  [data-panel]:not(:has([data-toggle] :checked)) > [data-panel-body], [data-widths] { display: none; }
  [data-link] { padding-block: var(--space-2); }
}
@media (width >= 960px) {
  [data-panel] { width: 17.5rem; border-inline-start: 1px solid var(--border-strong); }
  [data-panel] > header { min-height: calc(3.5rem - 1px); }
  [data-toggle] { display: none; }
  body:has([data-phone]:checked) [data-stage] { background: var(--border); }
  body:has([data-phone]:checked) [data-screen] { width: 390px; box-shadow: var(--shadow-lg); }
}
`;

function whileShowing(index: number): string {
  const targeted = `body:has([data-screen="${index}"]:target)`;
  const current = index === 0 ? `:is(${targeted}, body:not(:has([data-screen]:target)))` : targeted;
  return `${current} [data-about="${index}"] { display: block; }
${current} [data-link="${index}"] { background: var(--surface-raised); box-shadow: var(--shadow-sm); color: var(--accent); }
`;
}

export const panelCss = (screenCount: number): string =>
  PANEL_CSS + Array.from({ length: screenCount }, (_, index) => whileShowing(index)).join('');
