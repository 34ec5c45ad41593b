import styles from './overlay.css?inline';

const words = navigator.language.startsWith('pt')
  ? { edit: 'Editar esta página', preview: 'Prévia da mudança', pick: 'Escolha com as setas e Enter' }
  : {
      edit: 'Edit this page',
      preview: 'Preview of the change',
      pick: 'Choose with the arrow keys and Enter',
    };

const make = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
) => Object.assign(document.createElement(tag), properties);

/** All that the console draws. A shadow root keeps the site's styles out, and the top layer keeps it in front. */
export function drawOverlay() {
  const preview = make('iframe', { className: 'preview', title: words.preview, hidden: true });
  const mark = make('div', { className: 'mark', hidden: true });
  const panel = make('iframe', { className: 'panel', title: 'Mutirão', hidden: true });
  const handle = make('button', {
    className: 'handle',
    textContent: '▲',
    title: words.edit,
    ariaLabel: words.edit,
    ariaExpanded: 'false',
  });
  // It holds the focus while the person picks, so that a screen reader passes the arrow keys on.
  const spoken = make('div', {
    className: 'spoken',
    role: 'application',
    ariaLabel: words.pick,
    ariaLive: 'polite',
    tabIndex: -1,
  });
  const layer = make('div', { className: 'layer', popover: 'manual' });
  layer.append(preview, mark, spoken, handle, panel);

  const host = document.createElement('mutirao-console');
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  root.append(layer);
  document.documentElement.append(host);
  layer.showPopover();

  let marked: Element | undefined;
  function markElement(element: Element | undefined) {
    marked = element;
    mark.hidden = !element;
    const box = element?.getBoundingClientRect();
    for (const side of ['left', 'top', 'width', 'height'] as const)
      mark.style[side] = `${box?.[side] ?? 0}px`;
  }
  for (const type of ['scroll', 'resize']) {
    addEventListener(type, () => markElement(marked), { capture: true, passive: true });
  }

  return { preview, panel, handle, spoken, markElement };
}
