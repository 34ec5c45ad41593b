import { markup, type Markup } from './markup.js';
import { panelLabels, type PanelLabels } from './panel-labels.js';
import type { PrototypeView } from './prototype-view.js';

const fold = (title: string, items: Markup[]): Markup | string =>
  items.length === 0
    ? ''
    : markup`<details data-section><summary>${title}</summary><div class="stack">${items}</div></details>`;

function screenIndex({ prototipo }: PrototypeView, labels: PanelLabels): Markup {
  const links = prototipo.telas.map(
    ({ id, name }, index) => markup`<a data-link="${index}" href="#${id}">${name}</a>`,
  );
  return markup`<nav data-section aria-label="${labels.screens}"><h2>${labels.screens}</h2>${links}</nav>`;
}

function screenNotes({ prototipo, ruleTitles }: PrototypeView, labels: PanelLabels): Markup[] {
  const titles = new Map(Object.entries(ruleTitles));
  return prototipo.telas.map(({ id, rules }, index) => {
    const notes = prototipo.anotacoes
      .filter(({ screen }) => screen === id)
      .map(({ text }) => markup`<p>${text}</p>`);
    const cited = rules.map(
      (key) =>
        markup`<p class="row gap-2 align-start"><span class="badge">${key}</span>${titles.get(key) ?? ''}</p>`,
    );
    return markup`<section data-section data-about="${index}">
<h2>${labels.notes}</h2>
<div class="stack gap-2">${notes.length > 0 ? notes : markup`<p class="muted">${labels.noNotes}</p>`}</div>
${cited.length > 0 ? markup`<h2>${labels.rules}</h2><div class="stack gap-2">${cited}</div>` : ''}
</section>`;
  });
}

function journeys({ jornadas, prototipo }: PrototypeView): Markup[] {
  const positions = new Map(prototipo.telas.map(({ id }, index) => [id, index]));
  return jornadas.map(({ title, persona, steps }) => {
    const links = steps.map(
      ({ screen, action }) =>
        markup`<li><a data-link="${positions.get(screen) ?? ''}" href="#${screen}">${action}</a></li>`,
    );
    return markup`<div><h3>${title}</h3><p class="muted">${persona}</p><ol>${links}</ol></div>`;
  });
}

function personas(view: PrototypeView, labels: PanelLabels): Markup[] {
  return view.personas.map(({ name, goal, frustration }) => {
    const pain = frustration ? markup`<p class="muted">${labels.frustration}: ${frustration}</p>` : '';
    return markup`<div><h3>${name}</h3><p>${goal}</p>${pain}</div>`;
  });
}

/** Its state lives in a checkbox and two radios, since the page may run no script. */
export function reviewPanel(view: PrototypeView): Markup {
  const labels = panelLabels(view.language);
  const kind = view.scripted ? labels.workedExample : labels.prototype;
  return markup`<aside data-panel aria-label="${labels.prototype}">
<header class="spread">
<div class="grow"><p class="muted">${kind}</p><p data-title>${view.title}</p></div>
<label data-toggle class="btn btn-small"><input type="checkbox" class="visually-hidden">${labels.review}<i class="icon icon-chevron-down"></i></label>
</header>
<div data-panel-body>
${view.scripted ? markup`<p data-section class="muted">${labels.scripted}</p>` : ''}
<div data-section data-widths><div class="segmented" role="radiogroup" aria-label="${labels.width}">
<label><input type="radio" name="width" checked>${labels.fullWidth}</label>
<label><input type="radio" name="width" data-phone>${labels.phone}</label>
</div></div>
${screenIndex(view, labels)}
${fold(labels.journeys, journeys(view))}
${screenNotes(view, labels)}
${fold(labels.personas, personas(view, labels))}
${fold(labels.summary, view.resumo ? [markup`<p>${view.resumo}</p>`] : [])}
</div>
</aside>`;
}
