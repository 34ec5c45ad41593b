import { LRUCache } from 'lru-cache';
import { evolve, type Project, type ProjectEvent } from '#domain';

const projectAfter = new LRUCache<ProjectEvent, Project>({ max: 256 });

/** The services of one process are handed the same decoded commit, and would each make the same state of it. */
export function evolveOnce(project: Project, events: readonly ProjectEvent[]): Project {
  const last = events.at(-1);
  const after = (last && projectAfter.get(last)) ?? evolve(project, events);
  if (last) projectAfter.set(last, after);
  return after;
}
