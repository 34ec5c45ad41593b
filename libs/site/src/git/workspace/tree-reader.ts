import { pathIn } from '../folder-index.js';
import { isRegular, type ObjectReader } from '../object-reader.js';
import { isWithin } from '../scope.js';
import { Lines } from './lines.js';
import { listing, pageOf } from './listing.js';
import { search } from './search.js';
import { MAX_TEXT_BYTES, TextFile } from './text-file.js';
import { tidy, type Visibility } from './visibility.js';
import { unlessRefused, WorkspaceRefusal } from './workspace-refusal.js';

export const missing = (path: string) =>
  new WorkspaceRefusal(`There is nothing at "${path}". List or search the files to find the right path.`);

/** Lists, searches and reads what is visible of a tree, in pieces of a size that suits a model. */
export class TreeReader {
  constructor(
    private readonly objects: ObjectReader,
    private readonly visibility: Visibility,
    /** Applied to a file's text before any of it is shown or searched. */
    private readonly shown = (text: string) => text,
  ) {}

  list(path = '', deepest?: number): string {
    const { visibility } = this;
    const exact = visibility.forReading(path);
    if (visibility.files.get(exact)) return tidy(path);
    const { folder, page } = visibility.files.isFolder(exact) ? { folder: path, page: 1 } : pageOf(path);
    const files = visibility.filesBelow(visibility.forReading(folder));
    if (files.length > 0) return listing(tidy(folder), files, page, deepest);
    if (exact === visibility.prefix) return '[There are no files yet.]';
    throw missing(path);
  }

  /** `tree` holds the same files as the visibility does. */
  async search(tree: string, query: string, path = ''): Promise<string> {
    const { prefix, files } = this.visibility;
    const folder = this.visibility.forReading(path);
    if (folder !== prefix && !files.has(folder)) throw missing(path);
    const visible = (found: string) => {
      const entry = files.get(found);
      if (!entry || !isRegular(entry) || !isWithin(prefix, found) || this.visibility.isHidden(found))
        return undefined;
      return { path: prefix ? found.slice(prefix.length + 1) : found, id: entry.id };
    };
    return search(this.objects, { tree, folder, query }, visible, (content) => {
      const file = TextFile.of(content);
      return file && this.shown(file.text);
    });
  }

  async read(path: string, fromLine?: number, toLine?: number): Promise<string> {
    return new Lines(await this.whole(path)).excerpt(fromLine, toLine);
  }

  /** For code: a whole file, without its byte-order mark and with \n for line endings. */
  async whole(path: string): Promise<string> {
    return this.shown((await this.textFile(path, this.visibility.forReading(path))).file.text);
  }

  /** For code: the same, of a file that need not be there. */
  text(path: string): Promise<string | undefined> {
    return this.whole(path).catch((error: unknown) => {
      if (error instanceof WorkspaceRefusal) return undefined;
      throw error;
    });
  }

  /** For code: the readable files below a folder. */
  paths(folder = ''): string[] {
    const real = unlessRefused(() => this.visibility.forReading(folder));
    if (real === undefined) return [];
    const shown = tidy(folder);
    return this.visibility.filesBelow(real).map((file) => pathIn(shown, file));
  }

  /** `real` is the path of the repository that `given` was found to lead to. */
  async textFile(given: string, real: string): Promise<{ file: TextFile; mode: string }> {
    const { files } = this.visibility;
    if (files.isFolder(real)) throw new WorkspaceRefusal(`"${given}" is a folder. List it instead.`);
    const entry = files.get(real);
    if (!entry) throw missing(given);
    const content = await this.objects.git.bytes(['cat-file', 'blob', entry.id], {
      maxBytes: MAX_TEXT_BYTES,
    });
    if (content.length > MAX_TEXT_BYTES)
      throw new WorkspaceRefusal(
        `${given} is over ${MAX_TEXT_BYTES / 1e6} MB. You can refer to it, but not read it.`,
      );
    const file = TextFile.of(content);
    if (file) return { file, mode: entry.mode };
    throw new WorkspaceRefusal(
      `${given} is binary or not UTF-8. You can refer to it, but not read or change it.`,
    );
  }
}
