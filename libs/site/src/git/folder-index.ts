/** The names in each folder. The root is `''`. */
export type FolderIndex = Map<string, Set<string>>;

function split(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
}

export const pathIn = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

export function addPath(folders: FolderIndex, path: string): void {
  const [folder, name] = split(path);
  const names = folders.get(folder);
  if (names) return void names.add(name);
  folders.set(folder, new Set([name]));
  if (folder) addPath(folders, folder);
}

export function removePath(folders: FolderIndex, path: string): void {
  const [folder, name] = split(path);
  const names = folders.get(folder);
  names?.delete(name);
  if (!folder || names?.size) return;
  folders.delete(folder);
  removePath(folders, folder);
}

export function folderIndex(paths: Iterable<string>): FolderIndex {
  const folders: FolderIndex = new Map([['', new Set<string>()]]);
  for (const path of paths) addPath(folders, path);
  return folders;
}
