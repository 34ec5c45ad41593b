import { cleanScreenHtml, renderPrototype, type PrototypeView } from './index.js';

const { html } = cleanScreenHtml('<label for="pick">Pick</label><input id="pick" type="radio" name="size">');

const viewWith = (text: string, changes: Partial<PrototypeView> = {}): PrototypeView => ({
  title: text,
  language: 'en',
  scripted: false,
  resumo: text,
  personas: [{ name: text, goal: text, frustration: text }],
  jornadas: [{ title: text, persona: text, steps: [{ screen: '2nd', action: text }] }],
  prototipo: {
    telas: [
      { id: 'home', name: text, html, rules: ['BR-1', text] },
      { id: '2nd', name: text, html, rules: [] },
    ],
    anotacoes: [{ screen: 'home', text }],
  },
  ruleTitles: { 'BR-1': text },
  ...changes,
});

describe('renderPrototype', () => {
  it('gives the same bytes each time, under a policy that loads nothing', () => {
    const page = renderPrototype(viewWith('Shop'));
    expect(page).toBe(renderPrototype(viewWith('Shop')));
    expect(page).toContain(`http-equiv="Content-Security-Policy" content="default-src 'none';`);
  });

  it('keeps all text as text', () => {
    const hostile = '"></title><script>run()</script>';
    const page = renderPrototype(viewWith(hostile, { language: hostile }));
    expect(page).not.toContain('<script');
    expect(page).toContain('&quot;&gt;&lt;/title&gt;&lt;script&gt;');
  });

  it.each(['home', '2nd'])('gives the screen %s its own ids and radio groups', (id) => {
    expect(renderPrototype(viewWith('Shop'))).toContain(
      `<label for="${id}:_pick">Pick</label><input id="${id}:_pick" type="radio" name="${id}:size">`,
    );
  });

  it('labels the panel in Portuguese or English', () => {
    expect(renderPrototype(viewWith('Loja', { language: 'pt-BR' }))).toContain('<h2>Telas</h2>');
    expect(renderPrototype(viewWith('Laden', { language: 'de' }))).toContain('<h2>Screens</h2>');
  });

  it('says so only when the content comes from a script', () => {
    expect(renderPrototype(viewWith('Shop', { scripted: true }))).toContain('model-written and replayed');
    expect(renderPrototype(viewWith('Shop'))).not.toContain('model-written');
  });

  it('holds only the screens without its frame', () => {
    const page = renderPrototype(viewWith('Shop'), { frame: false });
    expect(page).toContain('<section id="2nd"');
    expect(page).not.toContain('data-panel');
  });
});
