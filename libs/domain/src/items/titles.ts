import type { Content } from '../events/artifacts.js';
import type { Feature, Project } from '../state/project.js';
import { ignoringAccents, ignoringCaseAndSpacing } from '../text.js';
import { type CountedType, itemOf, liveItems } from './queries.js';

const comparable = (title: string) => ignoringAccents(ignoringCaseAndSpacing(title));

// Items never change in place, so a title is normalised once however many writes compare with it.
const comparableTitles = new WeakMap<object, string>();
function comparableTitle(item: { title: string }): string {
  const title = comparableTitles.get(item) ?? comparable(item.title);
  comparableTitles.set(item, title);
  return title;
}

/** Keeps the titles of a feature's live items unique through one write. */
export class Titles {
  private readonly owners = new Map<CountedType, Map<string, string>>();

  constructor(
    private readonly project: Project,
    private readonly feature: Feature,
  ) {}

  /** Gives the item its title, or says why it cannot have it. */
  claim(type: CountedType, content: Content<CountedType>): string | undefined {
    const owners =
      this.owners.get(type) ??
      new Map(liveItems(this.project, this.feature, type).map((item) => [comparableTitle(item), item.key]));
    this.owners.set(type, owners);

    const before = itemOf(this.project, type, content.key);
    if (before && !before.retired) owners.delete(comparableTitle(before));
    if (content.retired) return undefined;

    const title = comparable(content.title);
    const owner = owners.get(title);
    if (owner === undefined) {
      owners.set(title, content.key);
      return undefined;
    }
    if (!(owner in this.project.items)) return 'repeats a title within this call.';
    return before
      ? `would have the title of ${owner}. Give it another.`
      : `has the title of ${owner}. To change that one, send key "${owner}".`;
  }
}
