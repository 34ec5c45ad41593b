import sharp from 'sharp';
import { proposeSite } from '#site';
import { useStack } from '../support/one-process.js';
import { call } from '../support/small-product.js';
import { edit, finish, reply, studio, withoutBrowser, write } from './studio.js';

const { designer, site, prepare } = studio(() => world.client);
const world = useStack({ script: designer.script, prepare, env: withoutBrowser });

const page = (link: string) =>
  `<!doctype html><html lang="en"><title>Visit</title><meta name="description" content="How to find us"><main><h1>Visit us</h1>${link}</main></html>`;

describe.each([
  {
    fixture: 'plain',
    home: 'index.html',
    words: 'leave the oven at seven.',
    layout: 'index.html',
    url: '/visit.html',
    source: 'visit.html',
    content: page('<a href="/">Home</a>'),
  },
  {
    fixture: 'eleventy',
    home: 'src/index.md',
    words: 'on Saturday mornings.',
    layout: 'src/_includes/layout.njk',
    url: '/visit/',
    source: 'src/visit.md',
    content: '---\nlayout: layout.njk\ntitle: Visit\ndescription: How to find us\n---\n\n# Visit us\n',
  },
  {
    fixture: 'astro',
    home: 'src/pages/index.astro',
    words: 'fired once a month.',
    layout: 'src/layouts/Layout.astro',
    url: '/visit/',
    source: 'src/pages/visit.astro',
    content: `---\nimport Layout from '../layouts/Layout.astro';\n---\n\n<Layout title="Visit" description="How to find us"><h1>Visit us</h1></Layout>\n`,
  },
] as const)(
  '$fixture, as site add would declare it',
  ({ fixture, home, words, layout, url, source, content }) => {
    const theirs = site({ fixture, entry: ({ root }) => proposeSite(root) });

    it('takes three briefs in a row to three commits and a live site', async () => {
      const photo = await sharp({ create: { width: 800, height: 600, channels: 3, background: 'peru' } })
        .jpeg()
        .toBuffer();
      const image = (await theirs.upload(photo, 'Pão de sábado.JPG').expect(201)).body;
      const urlOfPhoto = ({ lastText }) => JSON.parse(/<image>\n(.*)/.exec(lastText)[1]).url;

      const queued = [
        await theirs.queue([
          reply(call('read_file', { path: home })),
          reply(edit(home, words, 'and on holidays too.'), finish('Mentioned holidays.')),
        ]),
        await theirs.queue(
          [
            (request) =>
              reply(
                edit(home, 'holidays too.', `holidays too. <img src="${urlOfPhoto(request)}" alt="A loaf">`),
                finish('Added a photo.'),
              ),
          ],
          { images: [image.id] },
        ),
        await theirs.queue(
          [
            reply(
              write(source, content),
              edit(layout, '</nav>', `<a href="${url}">Visit</a></nav>`),
              call('preview', { page: source }),
            ),
            reply(finish('Added a Visit page.')),
          ],
          { page: 'new' },
        ),
      ];
      const rows = [];
      for (const { id } of queued) rows.push(await theirs.settled(id));
      expect(rows.map(({ status, message }) => message ?? status)).toEqual([
        'published',
        'published',
        'published',
      ]);

      expect(theirs.taskCommits().reverse()).toEqual(rows.map(({ commit }) => commit));
      expect(rows.map(({ commit }) => theirs.filesOf(commit).length)).toEqual([2, 3, 3]);
      expect(theirs.filesOf(rows[1].commit)).toContainEqual(
        expect.stringMatching(/media\/pao-de-sabado-\w+\.jpg$/),
      );
      expect(theirs.git('status', '--porcelain', '--ignored')).toBe('');
      expect(JSON.stringify(queued[1].requests[0].body.messages)).toContain('"media_type":"image/jpeg"');
      expect(queued[2].requests[1].lastResults[2].text).toContain(
        `The site builds. Faults found on ${url}: none`,
      );

      const photoUrl = /<img src="([^"]+\.jpg)"/.exec(await theirs.page())[1];
      expect((await theirs.live(photoUrl.slice(1))).headers.get('content-type')).toBe('image/jpeg');
      expect(await (await fetch(rows[2].url)).text()).toContain('Visit us');

      const changelog = theirs.filesOf(rows[0].commit).find((path) => /changelog/i.test(path));
      expect(theirs.read(changelog)).toMatch(/Website Designer Agent[^]*Visit page[^]*photo[^]*holidays/);
      expect(world.model.exchanges.flatMap(({ rejected }) => rejected ?? [])).toEqual([]);
    }, 300_000);
  },
);
