import { mergeLines } from './merge-lines.js';
import { isRegular, type Entry } from './object-reader.js';
import { IDENTITY, type Edits, type ObjectStore } from './object-store.js';

async function mergeTouchingChanges(store: ObjectStore, stages: Entry[]): Promise<Entry | undefined> {
  const mode = stages[0]?.mode;
  if (stages.length !== 3 || !mode || !stages.every((stage) => isRegular(stage) && stage.mode === mode)) {
    return undefined;
  }
  // Latin-1 gives every byte back as it was, whatever the encoding.
  const texts = (await store.withContent(stages)).map(({ content }) => content.toString('latin1'));
  const [base = '', ours = '', theirs = ''] = texts;
  const merged = texts.some((text) => text.includes('\0')) ? undefined : mergeLines(base, ours, theirs);
  return merged === undefined
    ? undefined
    : { mode, id: await store.writeBlob(Buffer.from(merged, 'latin1')) };
}

/** A three-way merge of trees. */
export async function mergeTrees(
  store: ObjectStore,
  { base, ours, theirs }: { base: string; ours: string; theirs: string },
): Promise<{ tree: string } | { conflicts: string[] }> {
  if (base === ours) return { tree: theirs };
  // Git 2.39 cannot be told the base, so it is given a history in which to find it.
  const commit = (tree: string, parent?: string) =>
    store.commit({ tree, parent, message: 'Merge input', author: IDENTITY.name, at: new Date(0) });
  const root = await commit(base);
  const sides = await Promise.all([commit(ours, root), commit(theirs, root)]);
  const args = ['merge-tree', '--write-tree', '-z', '--no-messages', ...sides];
  const { code, stdout, stderr } = await store.git.attempt(args);
  const [tree, ...records] = stdout.toString().split('\0').filter(Boolean);
  if (!tree) throw new Error(`git merge-tree failed: ${stderr}`);
  if (code !== 0 && records.length === 0) return { conflicts: await store.changedPaths(base, theirs) };

  const stagesByPath = new Map<string, Entry[]>();
  for (const record of records) {
    const [mode = '', id = ''] = record.split(' ');
    const path = record.slice(record.indexOf('\t') + 1);
    stagesByPath.set(path, [...(stagesByPath.get(path) ?? []), { mode, id }]);
  }
  const resolved: Edits = new Map();
  for (const [path, stages] of stagesByPath) resolved.set(path, await mergeTouchingChanges(store, stages));
  const conflicts = [...resolved].filter(([, entry]) => !entry).map(([path]) => path);
  return conflicts.length > 0 ? { conflicts } : { tree: await store.writeTree(tree, resolved) };
}
