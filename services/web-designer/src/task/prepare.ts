import type { Task } from '#domain';
import { SiteFailure, type Workspace } from '#site';
import { entryFile, freeEntryPath } from '../entries.js';
import type { TaskRun } from './task-run.js';

/** Makes the tree that the work starts from. For an entry or an undo, that is the whole of the work. */
export async function prepare({ request }: Task, run: TaskRun): Promise<void> {
  const { repository } = await run.engine.parts();
  const { site, event } = run;
  const begin = (base: string, tree: string, summary?: string) =>
    run.record(
      event('task.prepared', { base, tree }),
      ...(summary === undefined ? [] : [event('task.finished', { summary })]),
    );

  if (request.kind === 'rebuild') return;
  if (request.kind === 'revert') {
    const { committed, work } = run.state.site.tasks[request.taskId] ?? {};
    if (!committed) throw new Error(`Task ${request.taskId} has no commit to undo`);
    const before = await repository.treeOf(await repository.parentOf(committed.commit));
    await begin(committed.commit, before, `Undid: ${work?.summary ?? committed.commit}`);
    return;
  }

  const base = await repository.tip();
  const workspace = await repository.workspace(base);
  const present = new Set(request.images.length > 0 ? await workspace.paths(site.media) : []);
  for (const { id, file } of request.images) {
    // A file's name ends in a digest of it, so one that is there already is this very image.
    if (!present.has(`${site.media}/${file}`))
      await workspace.put(`${site.media}/${file}`, await run.fetch(id));
  }
  const summary = request.kind === 'entry' ? await addEntry(request, workspace, run) : undefined;
  await begin(base, await workspace.tree(), summary);
}

async function addEntry(
  entry: Task['request'] & { kind: 'entry' },
  workspace: Workspace,
  { site }: TaskRun,
): Promise<string> {
  const collection = site.collections[entry.collection];
  if (!collection)
    throw new SiteFailure(
      'cannot_write',
      `The collection ${entry.collection} is no longer declared. Declare it, then retry.`,
    );
  const path = freeEntryPath(collection.folder, entry.title, await workspace.paths(collection.folder));
  await workspace.put(path, Buffer.from(entryFile(site, collection, entry)));
  return `Added “${entry.title}” to ${collection.label ?? entry.collection}.`;
}
