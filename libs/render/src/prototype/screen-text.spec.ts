import { screenText } from './screen-text.js';

it('reads a screen line by line, with its controls and links', () => {
  const html = `
    <h1>Your <em>or</em>der</h1>
    <table><tr><th>Item</th><th>Price</th></tr><tr><td>Tea &amp; cake</td><td>€4</td></tr></table>
    <dl><dt>Total</dt> <dd>€4</dd></dl>
    <label><input type="radio" checked>Collect</label>
    <label>Note <input placeholder="Optional"></label>
    <p><strong>Small</strong><strong>€2</strong></p>
    <p hidden>Unseen</p>
    <a href="#paid"><span>Pay</span><span>now</span></a>
    <a href="#help" aria-label="Help"><i class="icon icon-info"></i></a>`;
  expect(screenText(html).split('\n')).toEqual([
    '# Your order',
    'Item | Price',
    'Tea & cake | €4',
    'Total: €4',
    '[x] Collect',
    'Note [Optional]',
    'Small €2',
    '[Pay now](#paid) [Help](#help)',
  ]);
});
