import { brandCss } from '../tokens/brand-css.js';
import { designSystemCss } from './design-system.js';
import { Markup, markup } from './markup.js';
import { wholePage } from './page.js';
import type { PrototypeView } from './prototype-view.js';
import { reviewPanel } from './review-panel.js';
import { scopeIds } from './scope-ids.js';
import { panelCss, STAGE_CSS } from './viewer-css.js';

/** `data:` images are the icon masks. */
export const PROTOTYPE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** One self-contained page with no script: `:target` picks the screen. `frame: false` leaves out the panel. */
export function renderPrototype(view: PrototypeView, { frame = true }: { frame?: boolean } = {}): string {
  const { telas } = view.prototipo;
  const brand = view.tokens ? brandCss(view.tokens) : '';
  const css = designSystemCss() + brand + STAGE_CSS + (frame ? panelCss(telas.length) : '');
  const screens = telas.map(
    ({ id, name, html }, index) =>
      markup`<section id="${id}" data-screen="${index}" aria-label="${name}">${new Markup(scopeIds(html, id))}</section>`,
  );
  return wholePage(
    { language: view.language, title: view.title, policy: PROTOTYPE_POLICY, css },
    markup`<div data-stage>
${screens}
</div>
${frame ? reviewPanel(view) : ''}`,
  );
}
