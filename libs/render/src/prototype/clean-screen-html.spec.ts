import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { cleanScreenHtml } from './clean-screen-html.js';

describe('cleanScreenHtml', () => {
  it('leaves a well-made screen as it is', () => {
    const html =
      '<div class="card stack" style="--value: 40%; color: var(--accent)"><a href="#next">R&amp;D</a>' +
      '<svg viewBox="0 0 4 4"><path d="M0 0h4" stroke="var(--info)"></path></svg>' +
      '<select name="size"><option selected="">S</option></select></div>';
    expect(cleanScreenHtml(html)).toEqual({
      html,
      links: ['next'],
      removed: [],
      rawColours: [],
      unknownClasses: [],
    });
  });

  it.each([
    ['<script>run()</script>ok', 'ok', '<script> elements'],
    ['<style>p{display:none}</style>ok', 'ok', '<style> elements'],
    ['<iframe src="x">no</iframe>ok', 'ok', '<iframe> elements'],
    ['<img srcset="//out.invalid/a 2x">', '', '<img> elements'],
    ['<meta http-equiv="refresh" content="0">', '', '<meta> elements'],
    ['<base href="//out.invalid">', '', '<base> elements'],
    ['<marquee>ok</marquee>', 'ok', '<marquee> elements'],
    ['<p onclick="run()">ok</p>', '<p>ok</p>', 'event handlers'],
    ['<a href="javascript:run()">ok</a>', '<a>ok</a>', 'links to anything but #screen-id'],
    ['<a href="#Not_An_Id">ok</a>', '<a>ok</a>', 'links to anything but #screen-id'],
    ['<form action="/pay">ok</form>', '<div>ok</div>', 'the action attribute'],
    ['<input type="image">', '<input>', 'the input type image'],
    ['<svg><use href="//out.invalid"/></svg>', '<svg></svg>', '<use> elements'],
    ['<svg><a href="#next">no</a></svg>', '<svg></svg>', '<a> elements'],
    ['<svg fill="url(//out.invalid)"></svg>', '<svg></svg>', 'the fill attribute'],
    ['<p style="position:fixed;top:0"></p>', '<p style="top: 0"></p>', 'fixed positioning'],
    ['<p style="position:var(--p)"></p>', '<p></p>', 'fixed positioning'],
    ['<p popover></p>', '<p></p>', 'the popover attribute'],
    ['<p data-panel></p>', '<p></p>', 'the data-panel attribute'],
  ])('cleans %s', (input, html, removed) => {
    expect(cleanScreenHtml(input)).toMatchObject({ html, links: [], removed: [removed] });
  });

  it.each([
    'background: URL(a.png)',
    'background: \\75rl(a.png)',
    "background: image-set('a.png' 1x)",
    'background: linear-gradient(url(a.png))',
    'background: u/**/rl(a.png)',
    '--icon: url(a.png)',
    'width: calc(1px',
  ])('drops the style %s', (style) => {
    const { html, removed } = cleanScreenHtml(`<p style="${style}"></p>`);
    expect(html).toBe('<p></p>');
    expect(removed).toHaveLength(1);
  });

  it('lists each link once, and makes a bare # inert', () => {
    expect(
      cleanScreenHtml('<a href="#b"></a><a href="#"></a><a href="#a"></a><a href="#b"></a>'),
    ).toMatchObject({
      html: '<a href="#b"></a><a></a><a href="#a"></a><a href="#b"></a>',
      links: ['b', 'a'],
      removed: [],
    });
  });

  it('keeps ids apart from screen ids, with labels still attached', () => {
    expect(cleanScreenHtml('<label for="home">A</label><input id="home">').html).toBe(
      '<label for="_home">A</label><input id="_home">',
    );
  });

  it('balances tags', () => {
    expect(cleanScreenHtml('</div></section><div><b>open').html).toBe('<div><b>open</b></div>');
  });

  it('reports raw colours, and only where a colour is meant', () => {
    const { rawColours } = cleanScreenHtml(`
      <p style="color: #F00; border: 1px solid Tomato!important; --x: var(--y, oklch(60% .1 20))">Order #123</p>
      <svg><rect fill="navy" stroke="currentColor"/></svg><font color="#abcdef">red</font>
      <p title="red" style="background: transparent; color: var(--red); grid-area: tan"></p>`);
    expect(rawColours).toEqual(['#F00', 'Tomato', 'oklch(60% .1 20)', 'navy', '#abcdef']);
  });

  it('reports classes that the design system lacks', () => {
    expect(cleanScreenHtml('<p class="card fancy"><i class="icon-yak fancy">').unknownClasses).toEqual([
      'fancy',
      'icon-yak',
    ]);
  });

  it.each([
    ['deep nesting', '<div>'.repeat(12_000)],
    [
      'a formatting element that every block reopens',
      `<p><b title="${'x'.repeat(30_000)}">${'<p>x'.repeat(7_000)}`,
    ],
  ])('stops at %s, and says so', (_, input) => {
    const { html, removed } = cleanScreenHtml(input);
    expect(removed).toEqual(['everything after too many nested or unclosed tags']);
    expect(html.length).toBeLessThan(input.length * 5);
    expect(cleanScreenHtml(html)).toMatchObject({ html, removed: [] });
  });

  it('gives inert, contained and stable markup for any tag soup', () => {
    const tag = fc.constantFrom(
      ...`a b p div section li table tr td caption select option textarea pre form button h1 svg path math mtext
        foreignObject desc title style script noscript template object plaintext body html frameset img`.split(
        /\s+/,
      ),
    );
    const attribute = fc.constantFrom(
      '',
      ' id="home"',
      ' href="#home"',
      ' href="//out.invalid"',
      ' onclick="run()"',
      ' style="background:url(//out.invalid);position:fixed"',
      ' title="</div></noscript>"',
      '/',
    );
    const piece = fc.oneof(
      fc.tuple(tag, attribute).map(([name, rest]) => `<${name}${rest}>`),
      tag.map((name) => `</${name}>`),
      fc.constantFrom('text', '\n', '&#13;', '\0', '&lt;', '<!--', '-->', '<![CDATA[', '<'),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const { html, links } = cleanScreenHtml(pieces.join(''));
        expect(cleanScreenHtml(html)).toMatchObject({ html, links, removed: [] });
        expect(html).not.toMatch(
          /<(script|style|img|form|math|template)|<[^<>]*(onclick|invalid|fixed|id="home)/,
        );
        const page = `<!DOCTYPE html><html><head></head><body><div><section>${html}</section></div><p>after</p></body></html>`;
        expect(serialize(parse(page))).toBe(page);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
