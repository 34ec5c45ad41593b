import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { bullets, facts, heading, type Markdown, md, numbered, prose, quotation, table } from './markdown.js';

const parse = ({ source }: Markdown): any =>
  fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

const plain = ['text', 'inlineCode', 'break'];
const structure = (node: any): string[] =>
  plain.includes(node.type) ? [] : [node.type, ...(node.children ?? []).flatMap(structure)];
const textOf = (node: any): string => node.value ?? node.children?.map(textOf).join('') ?? ' ';
const visible = (text: string) => text.replace(/\s/g, '');

const pieces = [
  ...'\\`*_[]()<>!|~#$&:;=+-.@"\'aé中1 \t\n\r',
  ...['\n\n', '    ', '```', '---', '===', '1. ', '2) ', '[ ] ', '[^1]', '[a]: b', '![a](b)', '<b>', '<!--'],
  ...['&amp;', '&#35;', 'https://a.example/b_c', 'www.a.example', 'a@b.example', '| - |', ':-:'],
];
const awkwardText = fc
  .array(fc.constantFrom(...pieces), { maxLength: 12, size: 'max' })
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '');
const runs = { numRuns: 400, seed: 1 };

describe('text in Markdown, as a GFM parser reads it', () => {
  it.each<[string, (text: string) => Markdown]>([
    ['a heading', (text) => heading(2, text)],
    ['a bullet', (text) => bullets([text])],
    ['a numbered item', (text) => numbered([text])],
    ['a quotation', quotation],
    ['a labelled value', (text) => facts([['Label', text]])],
    ['a table cell', (text) => table(['A', 'B'], [[text, 'next']])],
  ])('adds no structure to %s, and loses no character', (_, write) => {
    const benign = parse(write('§'));
    fc.assert(
      fc.property(awkwardText, (text) => {
        const tree = parse(write(text));
        expect(structure(tree)).toEqual(structure(benign));
        expect(visible(textOf(tree))).toBe(visible(textOf(benign).replace('§', () => text)));
      }),
      runs,
    );
  });

  it('makes nothing but paragraphs of prose', () => {
    fc.assert(
      fc.property(awkwardText, (text) => {
        const tree = parse(prose(text));
        expect(new Set(structure(tree))).toEqual(new Set(['root', 'paragraph']));
        expect(visible(textOf(tree))).toBe(visible(text));
      }),
      runs,
    );
  });

  it('keeps paragraphs and line breaks', () => {
    expect(prose('One\r\ntwo\n\n\nThree').source).toBe('One\\\ntwo\n\nThree');
  });

  it('leaves ordinary sentences readable in the source', () => {
    const sentence = 'Parts & labour (BR-4) cost €20, in bench_hours; is it ready? Yes!';
    expect(md`${sentence}`.source).toBe(sentence);
  });

  it('shows an address as code, without the full stop after it', () => {
    expect(prose('See https://a.example/b_c.').source).toBe('See `https://a.example/b_c`.');
  });
});
