import { type Content, itemSchemas, type ItemType, type Link } from '../events/artifacts.js';
import { limits } from '../limits.js';
import { type Feature, find, type Item, type Project } from '../state/project.js';
import { listed } from '../text.js';
import { differsInSubstance } from './change.js';
import {
  type CountedType,
  isVisibleTo,
  itemOf,
  keyPrefixes,
  liveItems,
  soleKey,
  type SoleType,
} from './queries.js';
import { Titles } from './titles.js';
import { UpdateScope } from './update-scope.js';

export type Fields<T extends ItemType> = Omit<Content<T>, 'key' | 'version' | 'links' | 'retired'>;

export interface Write<T extends ItemType> {
  /** Fields left undefined stay as they are. */
  fields: Partial<Fields<T>>;
  defaults?: Partial<Fields<T>>;
  /** Optional fields whose earlier value does not carry over. */
  cleared?: (keyof Fields<T>)[];
  retired?: boolean;
  reconfirm?: boolean;
  /** Checks the merged item, and names the keys that it rests on. */
  sources?: (merged: Content<T>, label: string) => string[];
}

const defined = (fields: object) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/**
 * One write to a feature's items. It gathers every problem instead of stopping at the first,
 * so that the writer can mend them all at once.
 */
export class Merge {
  readonly problems: string[] = [];
  /** Items that the writer tried to revise without having seen their current version. */
  readonly outdated: Item[] = [];

  private readonly written = new Map<string, { type: ItemType; content: Content<ItemType> }>();
  private readonly created: Project['created'];
  private readonly titles: Titles;
  private readonly update?: UpdateScope;

  constructor(
    private readonly project: Project,
    private readonly feature: Feature,
    /** The version of each item that the writer last saw. */
    private readonly seen: (key: string) => number | undefined,
    /** In an update: the keys that it is for. Other work is not its to rewrite. */
    assigned?: ReadonlySet<string>,
  ) {
    this.created = { ...project.created };
    this.titles = new Titles(project, feature);
    this.update = assigned && new UpdateScope(project, feature, assigned);
  }

  /** Creates an item that has no key, or revises one that has. Undefined where that cannot be done. */
  counted<T extends CountedType>(type: T, key: string | undefined, write: Write<T>): Content<T> | undefined {
    const { title } = write.fields as { title?: string };
    if (key !== undefined && !this.existing(type, key)) {
      const valid = listed(liveItems(this.project, this.feature, type).map((item) => item.key));
      this.problems.push(`There is no ${type} ${key}. Leave out the key to create one. Existing: ${valid}.`);
      return undefined;
    }
    if (key !== undefined && this.existing(type, key)?.retired && write.retired === undefined) {
      this.problems.push(`${key} is retired. To bring it back, send retired: false.`);
      return undefined;
    }
    const ownKey = key ?? this.nextKey(type);
    const label = key ?? `The new ${type} "${title ?? ''}"`;
    const content = this.named(type, ownKey, write, label);
    const clash = content && this.titles.claim(type, content);
    if (clash) this.problems.push(`${label} ${clash}`);
    return content;
  }

  /** Creates or revises the item under a key that follows from its name. */
  named<T extends ItemType>(type: T, key: string, write: Write<T>, label: string): Content<T> | undefined {
    const before = this.existing(type, key);
    const problem = this.obstacle(key, before, write);
    if (problem) {
      this.problems.push(`${label} ${problem}`);
      return undefined;
    }

    const parsed = itemSchemas[type].safeParse({
      links: [],
      version: 1,
      ...write.defaults,
      ...(before as object | undefined),
      ...Object.fromEntries((write.cleared ?? []).map((field) => [field, undefined])),
      ...defined(write.fields),
      key,
      retired: write.retired ?? false,
    });
    if (!parsed.success) {
      this.problems.push(`${label} needs ${listed(parsed.error.issues.map(({ path }) => path.join('.')))}.`);
      return undefined;
    }

    const content = parsed.data as Content<T>;
    // A new title or priority, or being brought back, says nothing of whether the item still agrees with its sources.
    const isRenewed =
      !before ||
      write.reconfirm === true ||
      differsInSubstance(type, { ...before, retired: content.retired }, content);
    const sources = content.retired ? undefined : (write.sources?.(content, label) ?? []);
    // A shared item's links into another feature are that feature's to renew.
    const kept = (before?.links ?? []).filter((link) => !isRenewed || !this.isVisible(link.key));
    if (sources) content.links = this.linksTo(sources, kept);
    if (before && this.update?.excludes(before, content)) {
      this.problems.push(
        `${label} is not part of this update, so leave its wording as it is. If it is wrong, tell the person.`,
      );
    }
    if (before && !this.isUnchanged(type, before, content)) content.version += 1;
    this.written.set(key, { type, content });
    return content;
  }

  /** The next version of an artifact of which there is one. Its fields are given whole. */
  sole<T extends SoleType>(type: T, fields: Fields<T>, sources: string[] = []): Content<T> {
    const key = soleKey(type, this.feature);
    const before = this.existing(type, key);
    // A map is only the sum of its modules, and code lists the backlog, so neither can overwrite unseen work.
    const problem = type === 'map' || type === 'backlog' ? undefined : this.obstacle(key, before, {});
    if (problem) this.problems.push(`The ${type} ${problem}`);
    const version = (before?.version ?? 0) + 1;
    return { key, version, links: this.linksTo(sources), retired: false, ...fields } as Content<T>;
  }

  /** The merged whole: the feature's live items of a type, as they would be after this write. */
  live<T extends ItemType>(type: T): Content<T>[] {
    const merged = new Map<string, unknown>();
    for (const item of liveItems<ItemType>(this.project, this.feature, type)) merged.set(item.key, item);
    for (const [key, entry] of this.written) if (entry.type === type) merged.set(key, entry.content);
    return [...merged.values()]
      .map((content) => itemSchemas[type].parse(content) as Content<T>)
      .filter((content) => !content.retired);
  }

  /** The new versions that this write makes. */
  changed<T extends ItemType>(type: T): Content<T>[] {
    return [...this.written.values()]
      .filter((entry) => entry.type === type)
      .map((entry) => entry.content as Content<T>)
      .filter(({ key, version }) => this.project.items[key]?.version !== version);
  }

  /** The keys that the next new items will get, for items that refer to each other. */
  *upcomingKeys(type: CountedType): Generator<string, never> {
    for (let number = (this.created[type] ?? 0) + 1; ; number++) yield `${keyPrefixes[type]}-${number}`;
  }

  /** Checks that the keys name live items, and returns them. */
  cite(type: CountedType, keys: string[], label: string): string[] {
    const unknown = keys.filter((key) => this.existing(type, key)?.retired !== false);
    if (unknown.length > 0) {
      const valid = listed(liveItems(this.project, this.feature, type).map((item) => item.key));
      this.problems.push(`${label} cites ${listed(unknown)}: no such live ${type}. Valid: ${valid}.`);
    }
    return keys;
  }

  checkLimit(type: keyof typeof limits.liveItems): void {
    const untouched = Object.values(this.project.items).filter(
      (item) => item.type === type && !item.retired && !this.written.has(item.key),
    );
    const touched = [...this.written.values()].filter(
      (entry) => entry.type === type && !entry.content.retired,
    );
    if (untouched.length + touched.length > limits.liveItems[type]) {
      this.problems.push(
        `A project holds at most ${limits.liveItems[type]} live items of type ${type}. Combine or retire some.`,
      );
    }
  }

  private existing(type: ItemType, key: string): Item | undefined {
    const item = itemOf(this.project, type, key);
    return item && isVisibleTo(item, this.feature) ? item : undefined;
  }

  private isVisible(key: string): boolean {
    const item = this.project.items[key];
    return item !== undefined && isVisibleTo(item, this.feature);
  }

  private obstacle(key: string, before: Item | undefined, write: { retired?: boolean; reconfirm?: boolean }) {
    if (this.written.has(key)) return 'appears twice in this call. Send it once.';
    if (!before)
      return write.retired || write.reconfirm
        ? 'does not exist, so it cannot be retired or reconfirmed.'
        : undefined;
    if (this.seen(key) === before.version) return undefined;
    this.outdated.push(before);
    return 'has a version that you had not seen, shown below. Revise that one if your change is still needed.';
  }

  /** A link holds the version that the writer saw, which may be older than the current one. */
  private linksTo(keys: string[], kept: Link[] = []): Link[] {
    const keptVersions = new Map(kept.map(({ key, version }) => [key, version]));
    return [...new Set(keys)].flatMap((key) => {
      const version = keptVersions.get(key) ?? this.seen(key) ?? find(this.project.items, key)?.version;
      return version === undefined ? [] : { key, version };
    });
  }

  /** Bringing a shared item into another feature counts as a change, so that the log records it. */
  private isUnchanged(type: ItemType, before: Item, after: object): boolean {
    const isNewHere = type === 'rule' && !before.featureIds.includes(this.feature.id);
    return !isNewHere && JSON.stringify(itemSchemas[type].parse(before)) === JSON.stringify(after);
  }

  private nextKey(type: CountedType): string {
    const key = this.upcomingKeys(type).next().value;
    this.created[type] = (this.created[type] ?? 0) + 1;
    return key;
  }
}
