import { gitSite } from '../../../../../test/support/git-site.js';
describe('writing', () => {
  it('makes a one-line diff in a CRLF file with a byte-order mark', async () => {
    const { repository, task, bytes } = await gitSite({ 'a.html': '\ufeffone\r\ntwo\r\nthree\r\n' });
    const commit = await task((work) => work.edit('a.html', 'one\ntwo', 'one\n2'));
    expect(bytes(commit, 'a.html').toString()).toBe('\ufeffone\r\n2\r\nthree\r\n');
    const diff = await repository.diff(await repository.tip(), commit);
    expect(diff.match(/^[-+]\w+/gm)).toEqual(['-two', '+2']);
  });

  it('keeps the mark, line endings and mode of a file that is rewritten', async () => {
    const { task, bytes, store } = await gitSite({ 'a.html': '\ufeffa\r\n', 'b.cgi': { script: '' } });
    const commit = await task((work) =>
      Promise.all([work.write('a.html', 'x\ny\n'), work.write('b.cgi', 'b')]),
    );
    expect(bytes(commit, 'a.html').toString()).toBe('\ufeffx\r\ny\r\n');
    expect(store.git('ls-tree', commit, 'b.cgi')).toMatch(/^100755/);
  });

  it('refuses an edit without exactly one match, or over a file that is not text', async () => {
    const files = { 'a.html': 'x\nyyy\nx\n', 'a.png': Buffer.from([1, 0]), 'old.txt': Buffer.from([0xe9]) };
    const work = await (await gitSite(files)).workspace();
    const before = await work.tree();
    await expect(work.edit('a.html', 'x', 'z')).rejects.toThrow('lines 1, 3');
    await expect(work.edit('a.html', 'yy', 'z')).rejects.toThrow('2 times');
    await expect(work.edit('a.html', 'q', 'z')).rejects.toThrow('not in a.html');
    await expect(work.edit('a.html', '', 'z')).rejects.toThrow('empty');
    await expect(work.read('a.png')).rejects.toThrow('a.png is binary');
    await expect(work.write('old.txt', '')).rejects.toThrow('old.txt is binary or not UTF-8');
    await expect(work.put('a.png', Buffer.from('x'))).rejects.toThrow('exists');
    await expect(work.write('a.html/b', '')).rejects.toThrow('not a folder');
    await expect(work.write('A.html', '')).rejects.toThrow('case');
    expect(await work.tree()).toBe(before);
  });

  it('refuses a remark in place of content, and no other remark', async () => {
    const work = await (await gitSite({ 'a.html': '<h1>A</h1>\n<p>B</p>\n' })).workspace();
    for (const remark of [
      '<!-- rest of the file unchanged -->',
      '// ... existing code ...',
      '/* resto do código */',
      '{# o restante permanece igual #}',
      '<!-- conteúdo inalterado -->',
      '[rest of the page]',
    ]) {
      await expect(work.write('a.html', `<h1>New</h1>\n${remark}\n`)).rejects.toThrow('in full');
      await expect(work.edit('a.html', '<p>B</p>', remark)).rejects.toThrow('in full');
    }
    await work.write('a.html', '<!-- Restaurant -->\n<p>The rest is unchanged.</p>\n# Prices unchanged\n');
  });

  it('finds names and text however their accents are stored, and takes glob characters literally', async () => {
    const stored = 'pão doce/[id] *.html'.normalize('NFD');
    const files = { [stored]: 'AÇÚCAR'.normalize('NFD'), ':(top)a': 'a' };
    const { repository, task } = await gitSite(files);
    const commit = await task(async (work) => {
      expect(await work.search('açúcar')).toContain(`${stored}:1:`);
      expect(await work.search('ç')).toContain(`${stored}:1:`);
      expect(await work.read(':(top)a')).toBe('a');
      await work.edit(stored.normalize('NFC'), 'AÇÚCAR', 'sal');
    });
    expect(await repository.changedFiles(await repository.tip(), commit)).toEqual([stored]);
  });
});

describe('reading', () => {
  it.each([
    ['many lines', 'some words here\n'.repeat(130_000)],
    ['one line', 'some 🥖 here;'.repeat(150_000)],
  ])('reads on through, searches and edits 2 MB in %s', async (_, filler) => {
    const work = await (await gitSite({ 'big.js': `${filler}NEEDLE` })).workspace();
    const first = await work.read('big.js');
    const second = await work.read('big.js', Number(/fromLine (\d+)/.exec(first)![1]));
    expect(first.length).toBeLessThan(30_200);
    expect(filler.startsWith([first, second].map((part) => part.replace(/\n\[Lines.*$/, '')).join(''))).toBe(
      true,
    );
    const found = await work.search('needle');
    expect(found.length).toBeLessThan(300);
    await work.edit('big.js', 'NEEDLE', 'THREAD');
    expect(await work.read('big.js', Number(found.split(':')[1]))).toContain('THREAD');
    await expect(work.read('big.js', 999_999)).rejects.toThrow('lines 1 to');
  });

  it('lists and searches 5,000 files a page at a time', async () => {
    const posts = Array.from({ length: 5000 }, (_, index) => [`posts/${index}.md`, `A post ${index % 10}`]);
    const work = await (await gitSite({ 'index.html': '', ...Object.fromEntries(posts) })).workspace();
    expect(await work.list()).toMatch(/^index.html\nposts\/ \(5000 files\)\n/);
    expect(await work.list('posts')).toContain('"posts#2"');
    expect((await work.list('posts#17')).split('\n')).toHaveLength(200);
    expect(await work.search('POST')).toContain('more matches');
    await work.write('posts/new.md', 'a.*b');
    await work.delete('index.html');
    expect(await work.search('.*')).toBe('posts/new.md:1: a.*b');
    expect(await work.list()).toMatch(/^posts\/ \(5001 files\)/);
  });

  it("lends a site in a subfolder the root's guidance, unless it has its own", async () => {
    const files = {
      'AGENTS.md': 'root',
      'CLAUDE.md': 'root',
      'other.md': 'own',
      '.claude/skills/brand': { link: '../../design/brand' },
      'design/brand/SKILL.md': 'blue',
      'design/brand/loop': { link: '.' },
      'web/CLAUDE.md': 'own',
    };
    const work = await (await gitSite(files, { path: 'web' })).workspace();
    expect(await work.paths('.claude/skills')).toEqual(['.claude/skills/brand/SKILL.md']);
    const names = ['AGENTS.md', 'CLAUDE.md', '.claude/skills/brand/SKILL.md', 'other.md'];
    expect(await Promise.all(names.map((name) => work.text(name)))).toEqual([
      'root',
      'own',
      'blue',
      undefined,
    ]);
    expect(await work.search('own')).toBe('CLAUDE.md:1: own');
  });
});
