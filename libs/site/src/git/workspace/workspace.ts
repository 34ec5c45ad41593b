import type { Site } from '#settings';
import { inTurn } from '../in-turn.js';
import { FILE, type Entry } from '../object-reader.js';
import type { Edits, ObjectStore } from '../object-store.js';
import { toSitePath } from '../scope.js';
import { TreeRules } from '../tree-rules.js';
import { Confinement } from './confinement.js';
import { FileTree } from './file-tree.js';
import { onlyMatch } from './only-match.js';
import { refusePlaceholder } from './placeholder.js';
import { plain } from './text-file.js';
import { missing, TreeReader } from './tree-reader.js';
import { WorkspaceRefusal } from './workspace-refusal.js';

interface Source {
  site: Site;
  prefix: string;
  store: ObjectStore;
  tree: string;
  /** Ignore patterns from outside the tree. */
  excludes: string;
}

function asText(given: string): string {
  if (/[\0\p{Cs}]/u.test(given)) {
    throw new WorkspaceRefusal('The text holds a NUL or half of a character. Send plain text.');
  }
  return plain(given);
}

/** The files of one tree with a task's changes on top. Nothing here touches a working tree. */
export class Workspace {
  private readonly unsaved: Edits = new Map();
  private readonly reader: TreeReader;

  private constructor(
    private readonly store: ObjectStore,
    private readonly prefix: string,
    private readonly files: FileTree,
    private readonly rules: TreeRules,
    private readonly confinement: Confinement,
    private saved: string,
  ) {
    this.reader = new TreeReader(store, confinement);
  }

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

  list(path?: string): Promise<string> {
    return inTurn(this, () => this.reader.list(path));
  }

  search(query: string, path?: string): Promise<string> {
    return inTurn(this, async () => this.reader.search(await this.save(), query, path));
  }

  read(path: string, fromLine?: number, toLine?: number): Promise<string> {
    return inTurn(this, () => this.reader.read(path, fromLine, toLine));
  }

  write(path: string, content: string): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path);
      await this.refuseFiltered(real);
      const text = asText(content);
      if (!this.files.get(real))
        return this.record(real, { mode: FILE, id: await this.store.writeBlob(text) });
      const { file, mode } = await this.reader.textFile(path, real);
      refusePlaceholder(file.text, text);
      this.record(real, { mode, id: await this.store.writeBlob(file.replace(0, file.text.length, text)) });
    });
  }

  edit(path: string, oldText: string, newText: string): Promise<void> {
    return inTurn(this, async () => {
      const real = await this.confinement.forWriting(path);
      await this.refuseFiltered(real);
      const { file, mode } = await this.reader.textFile(path, real);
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

  paths(folder?: string): Promise<string[]> {
    return inTurn(this, () => this.reader.paths(folder));
  }

  text(path: string): Promise<string | undefined> {
    return inTurn(this, () => this.reader.text(path));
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

  /** The filter is never run, and skipping one that encrypts would commit in the clear what it protects. */
  private async refuseFiltered(real: string, harmless?: string): Promise<void> {
    const filter = (await this.rules.filters([real])).get(real);
    if (filter === undefined || filter === harmless) return;
    const path = toSitePath(this.prefix, real);
    throw new WorkspaceRefusal(`${path} is stored through git's ${filter} filter. Use another file.`);
  }
}
