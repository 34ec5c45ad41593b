import type { Site } from '#settings';
import { pathIn } from '../folder-index.js';
import { inTurn } from '../in-turn.js';
import { FILE, isRegular, type Edits, type Entry, type ObjectStore } from '../object-store.js';
import { toSitePath } from '../scope.js';
import { TreeRules } from '../tree-rules.js';
import { Confinement, tidy } from './confinement.js';
import { FileTree } from './file-tree.js';
import { Lines } from './lines.js';
import { listing, pageOf } from './listing.js';
import { onlyMatch } from './only-match.js';
import { refusePlaceholder } from './placeholder.js';
import { search } from './search.js';
import { plain, TextFile } from './text-file.js';
import { unlessRefused, WorkspaceRefusal } from './workspace-refusal.js';

interface Source {
  site: Site;
  prefix: string;
  store: ObjectStore;
  tree: string;
  /** Ignore patterns from outside the tree. */
  excludes: string;
}

const missing = (path: string) =>
  new WorkspaceRefusal(`There is nothing at "${path}". List or search the files to find the right path.`);

function asText(given: string): string {
  if (/[\0\p{Cs}]/u.test(given)) {
    throw new WorkspaceRefusal('The text holds a NUL or half of a character. Send plain text.');
  }
  return plain(given);
}

/** The files of one tree with a task's changes on top. Nothing here touches a working tree. */
export class Workspace {
  private readonly unsaved: Edits = new Map();

  private constructor(
    private readonly store: ObjectStore,
    private readonly prefix: string,
    private readonly files: FileTree,
    private readonly rules: TreeRules,
    private readonly confinement: Confinement,
    private saved: string,
  ) {}

  static async open({ site, prefix, store, tree, excludes }: Source): Promise<Workspace> {
    const entries = await store.entries(tree);
    const rules = await TreeRules.of(store, entries, excludes);
    const [ignored, files] = await Promise.all([
      rules.ignored([...entries.keys()]),
      FileTree.of(store, tree),
    ]);
    return new Workspace(
      store,
      prefix,
      files,
      rules,
      new Confinement(site, prefix, files, rules, ignored),
      tree,
    );
  }

  list(path = ''): Promise<string> {
    return inTurn(this, () => {
      const exact = this.confinement.forReading(path);
      if (this.files.get(exact)) return tidy(path);
      const { folder, page } = this.files.isFolder(exact) ? { folder: path, page: 1 } : pageOf(path);
      const files = this.confinement.filesBelow(this.confinement.forReading(folder));
      if (files.length > 0) return listing(tidy(folder), files, page);
      if (exact === this.prefix) return '[The site has no files yet.]';
      throw missing(path);
    });
  }

  search(query: string): Promise<string> {
    return inTurn(this, async () =>
      search(this.store, { tree: await this.save(), folder: this.prefix, query }, (path) => {
        const entry = this.files.get(path);
        if (!entry || !isRegular(entry) || this.confinement.isHidden(path)) return undefined;
        return { path: this.prefix ? path.slice(this.prefix.length + 1) : path, id: entry.id };
      }),
    );
  }

  read(path: string, fromLine?: number, toLine?: number): Promise<string> {
    return inTurn(this, async () => {
      const { file } = await this.textFile(path, this.confinement.forReading(path));
      return new Lines(file.text).excerpt(fromLine, toLine);
    });
  }

  write(path: string, content: string): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path);
      await this.refuseFiltered(real);
      const text = asText(content);
      if (!this.files.get(real))
        return this.record(real, { mode: FILE, id: await this.store.writeBlob(text) });
      const { file, mode } = await this.textFile(path, real);
      refusePlaceholder(file.text, text);
      this.record(real, { mode, id: await this.store.writeBlob(file.replace(0, file.text.length, text)) });
    });
  }

  edit(path: string, oldText: string, newText: string): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path);
      await this.refuseFiltered(real);
      const { file, mode } = await this.textFile(path, real);
      const { start, end } = onlyMatch(path, file.text, asText(oldText));
      const replacement = asText(newText);
      refusePlaceholder(file.text.slice(start, end), replacement);
      this.record(real, { mode, id: await this.store.writeBlob(file.replace(start, end, replacement)) });
    });
  }

  /** Deleting a link removes the link, and not what it leads to. */
  delete(path: string): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path, { followLast: false });
      if (!this.files.get(real)) throw missing(path);
      this.record(real, undefined);
    });
  }

  /** For code: the readable files below a folder. */
  paths(folder = ''): Promise<string[]> {
    return inTurn(this, () => {
      const real = unlessRefused(() => this.confinement.forReading(folder));
      if (real === undefined) return [];
      const shown = tidy(folder);
      return this.confinement.filesBelow(real).map((file) => pathIn(shown, file));
    });
  }

  /** For code: a whole readable file, without its byte-order mark and with \n for line endings. */
  text(path: string): Promise<string | undefined> {
    return inTurn(this, async () => {
      const entry = unlessRefused(() => this.files.get(this.confinement.forReading(path)));
      return entry && TextFile.of(await this.store.blob(entry.id))?.text;
    });
  }

  /** For code: adds a file, which need not be inside the scope. */
  put(path: string, bytes: Uint8Array): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path, { byCode: true });
      if (this.files.get(real)) throw new WorkspaceRefusal(`${path} exists already. Use another name.`);
      // An image stored whole where LFS would store a pointer is still the same image to every clone.
      await this.refuseFiltered(real, 'lfs');
      this.record(real, { mode: FILE, id: await this.rules.writeBlob(real, bytes) });
    });
  }

  /** The tree with all the writes so far. */
  tree(): Promise<string> {
    return inTurn(this, () => this.save());
  }

  private async save(): Promise<string> {
    this.saved = await this.store.writeTree(this.saved, this.unsaved);
    this.unsaved.clear();
    return this.saved;
  }

  private record(path: string, entry: Entry | undefined): void {
    this.files.set(path, entry);
    this.unsaved.set(path, entry);
  }

  private async textFile(given: string, real: string): Promise<{ file: TextFile; mode: string }> {
    if (this.files.isFolder(real)) throw new WorkspaceRefusal(`"${given}" is a folder. List it instead.`);
    const entry = this.files.get(real);
    if (!entry) throw missing(given);
    const file = TextFile.of(await this.store.blob(entry.id));
    if (file) return { file, mode: entry.mode };
    throw new WorkspaceRefusal(
      `${given} is binary or not UTF-8. You can refer to it, but not read or change it.`,
    );
  }

  /** The filter is never run, and skipping one that encrypts would commit in the clear what it protects. */
  private async refuseFiltered(real: string, harmless?: string): Promise<void> {
    const filter = (await this.rules.filters([real])).get(real);
    if (filter === undefined || filter === harmless) return;
    const path = toSitePath(this.prefix, real);
    throw new WorkspaceRefusal(`${path} is stored through git's ${filter} filter. Use another file.`);
  }
}
