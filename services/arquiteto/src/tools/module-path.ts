import { posix } from 'node:path';
import type { ToolContext } from '#agent';
import { itemOf, listed, moduleKey } from '#domain';

interface Placed {
  name: string;
  path?: string;
  new?: boolean;
  retired?: boolean;
}

/**
 * The path to save, noting a problem if the codebase lacks it. A path that the map already has is not
 * checked again: another feature may have planned that module, and nobody built it yet.
 */
export function checkedPath(module: Placed, { project, codebase, merge }: ToolContext): string | undefined {
  const { name, path: given } = module;
  if (!codebase || given === undefined || module.retired) return given;
  const { files } = codebase;
  const path = files.plainPath(given);
  if (path === undefined) {
    merge.problems.push(
      `The module "${name}" has the path "${given}". Give one inside the codebase, with "/" between folders, no ".." and no leading "/".`,
    );
    return given;
  }
  if (module.new || files.has(path) || itemOf(project, 'module', moduleKey(name))?.path === path) return path;

  let nearest = posix.dirname(path);
  while (nearest !== '.' && !files.has(nearest)) nearest = posix.dirname(nearest);
  const holder = nearest === '.' ? 'Its top folder' : `"${nearest}"`;
  merge.problems.push(
    `The module "${name}" has the path "${path}", which is not in the codebase. ${holder} holds ${listed(files.namesIn(nearest), 40)}. Correct the path, or send new: true if the plan is to create it.`,
  );
  return path;
}
