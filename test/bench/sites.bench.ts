// What a task costs outside the model and the site's own build. It prints figures, and asserts no times.
import { proposeSite } from '#site';
import { edit, finish, reply, studio } from '../sites/studio.js';
import { eventually } from '../support/client.js';
import { call } from '../support/small-product.js';
import { range } from '../support/sse.js';
import { report, spread, timed } from './figures.js';
import { useServer } from '../support/own-process.js';

const { designer, site, prepare } = studio(() => server.client);
const server = useServer({ script: designer.script, prepare });

/** The build times itself, and publishes the figure. */
const selfTimed =
  'start=$(date +%s%3N) && npm run build && echo $(($(date +%s%3N) - start)) > dist/build-ms.txt';

const astro = site({
  fixture: 'astro',
  entry: async ({ root }) => ({ ...(await proposeSite(root)), build: selfTimed }),
});
const large = site({
  async entry(made) {
    await made.write(
      Object.fromEntries(
        range(1, 5_000).map((index) => [`notes/${index % 50}/${index}.txt`, `Note ${index}.`]),
      ),
    );
    made.git('add', '.');
    made.git('commit', '-qm', 'Notes');
    return {};
  },
});

test.each([
  ['the Astro fixture', astro, 'src/pages/index.astro'],
  ['plain HTML, 5,000 files', large, 'index.html'],
])(
  '%s',
  async (name, theirs, path) => {
    const [own, builds] = [[], []];
    for (const round of range(0, 10)) {
      const lines = [
        reply(call('read_file', { path })),
        reply(edit(path, '</h1>', `</h1><p>Round ${round}</p>`), finish()),
      ];
      const total = await timed(async () => expect((await theirs.run(lines)).status).toBe('published'));
      const build = theirs === astro ? Number(await theirs.page('build-ms.txt')) : 0;
      await eventually(async () => !(await theirs.get('/qa')).checking);
      if (round === 0) continue;
      own.push(total - build);
      builds.push(build);
    }
    report(`${name}: a task, less its build`, spread(own));
    if (theirs === astro) report(`${name}: its build`, spread(builds));
  },
  600_000,
);
