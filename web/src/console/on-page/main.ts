// Runs on the live site, among the site's own scripts. So it only picks and draws: whatever needs the person's
// sign-in happens in the panel, which is a page of the gateway.
import type { ToPage, ToPanel } from '../messages';
import { describe, labelOf } from './describe';
import { drawOverlay } from './overlay';
import { pick } from './picker';

function pathWithinSite(): string {
  const path = location.pathname.replace(/^\/_\/[^/]+/, '') || '/';
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function start(site: string, gateway: string): void {
  const { preview, panel, handle, spoken, markElement } = drawOverlay();
  const tell = (message: ToPanel) => panel.contentWindow?.postMessage(message, gateway);
  const tellPage = () => tell({ type: 'page', page: pathWithinSite() });
  let picking: AbortController | undefined;
  let previewPath: string | undefined;

  function setOpen(isOpen: boolean) {
    panel.hidden = !isOpen;
    preview.hidden = !isOpen || !previewPath;
    handle.ariaExpanded = String(isOpen);
    if (!isOpen) {
      if (picking) tell({ type: 'pick-cancelled' });
      markElement(undefined);
    } else if (panel.src) tellPage();
    else panel.src = `${gateway}/console/${site}`;
    (isOpen ? panel : handle).focus();
  }

  function setPicking(isOn: boolean) {
    picking?.abort();
    picking = isOn ? new AbortController() : undefined;
    if (!picking) return;
    spoken.focus();
    pick(picking.signal, {
      onMove(element) {
        markElement(element);
        spoken.textContent = labelOf(element);
      },
      onEnd(element) {
        panel.focus();
        tell(element ? { type: 'picked', element: describe(element) } : { type: 'pick-cancelled' });
      },
    });
  }

  function obey(message: ToPage): void {
    switch (message.type) {
      case 'ready':
        return tellPage();
      case 'close':
        return setOpen(false);
      case 'reload':
        return location.reload();
      case 'height':
        return panel.style.setProperty('height', `${message.pixels}px`);
      case 'picking':
        return setPicking(message.isOn);
      case 'mark':
        return markElement(
          (message.selector && !panel.hidden && document.querySelector(message.selector)) || undefined,
        );
      case 'preview':
        previewPath = message.path;
        preview.hidden = Boolean(panel.hidden) || !previewPath;
        // Replaced, so that previews leave nothing in the tab's history.
        if (previewPath) preview.contentWindow?.location.replace(location.origin + previewPath);
    }
  }

  handle.addEventListener('click', () => setOpen(Boolean(panel.hidden)));
  addEventListener('message', ({ origin, source, data }: MessageEvent<ToPage>) => {
    if (origin === gateway && source === panel.contentWindow) obey(data);
  });
}

const { site, gateway } = document.currentScript?.dataset ?? {};
if (site && gateway && window === top) start(site, new URL(gateway).origin);
