import { absent, byPath, type Change, type GitPath, type Version } from '../gate/change.js';
import { Folder } from './folder.js';
import { type Git, oncePerObject } from './git.js';

export type Edits = Iterable<readonly [GitPath, Version]>;

/** What a tree holds at a path. A folder is no version of a file. */
export async function versionAt(git: Git, tree: string, path: GitPath): Promise<Version> {
  const names = path.split('/');
  let folder = await readFolder(git, tree);
  for (const name of names.slice(0, -1)) folder = await readFolder(git, folder.subfolder(name));
  return folder.file(names.at(-1) as string) ?? absent;
}

/**
 * Applies edits to a tree, and tells which of them changed anything. Only the folders on the way
 * are read, so the cost follows the edits, where `write-tree` would go through the whole index.
 */
export async function editTree(
  git: Git,
  base: string,
  edits: Edits,
): Promise<{ tree: string; changes: Change[] }> {
  const changes: Change[] = [];
  const editFolder = async (
    oid: string | undefined,
    prefix: string,
    own: [string, Version][],
  ): Promise<string> => {
    const original = await readFolder(git, oid);
    const { files, folders } = splitLevel(own);
    const edited = folders.map(async ([name, inner]) => {
      const tree = await editFolder(original.subfolder(name), `${prefix}${name}/`, inner);
      return [name, tree === emptyTree ? undefined : tree] as const;
    });
    const subfolders = (await Promise.all(edited)).filter(
      ([name, tree]) => tree !== original.subfolder(name),
    );
    const changed = files.filter(([name, after]) => after !== (original.file(name) ?? absent));
    if (changed.length + subfolders.length === 0) return oid ?? emptyTree;

    const folder = original.copy();
    for (const [name, after] of changed) {
      changes.push({ path: (prefix + name) as GitPath, before: original.file(name) ?? absent, after });
      folder.setFile(name, after === absent ? undefined : after);
    }
    for (const [name, tree] of subfolders) folder.setSubfolder(name, tree);
    return git.put('tree', folder.serialize());
  };
  const { emptyTree } = git;
  const all = [...edits].map(([path, version]): [string, Version] => [path, version]);
  const tree = all.length === 0 ? base : await editFolder(base, '', all);
  return { tree, changes: changes.sort(byPath) };
}

/** A tree that holds just these files. */
export async function makeTree(git: Git, files: Edits): Promise<string> {
  return (await editTree(git, git.emptyTree, files)).tree;
}

function splitLevel(edits: [string, Version][]): {
  files: [string, Version][];
  folders: [string, [string, Version][]][];
} {
  const files: [string, Version][] = [];
  const folders = new Map<string, [string, Version][]>();
  for (const [path, version] of edits) {
    const slash = path.indexOf('/');
    if (slash < 0) {
      files.push([path, version]);
      continue;
    }
    const inner = folders.get(path.slice(0, slash)) ?? [];
    inner.push([path.slice(slash + 1), version]);
    folders.set(path.slice(0, slash), inner);
  }
  return { files, folders: [...folders] };
}

/** With no id, an empty folder. */
async function readFolder(git: Git, oid: string | undefined): Promise<Folder> {
  return oid === undefined ? new Folder() : parsedTree(git, oid);
}

const parsedTree = oncePerObject(({ oid, content }) => Folder.parse(content, oid.length / 2));

/** Whether a commit has a file, asked of git, which finds a few paths faster than we could read its trees. */
export async function hasPath(git: Git, commit: string, path: GitPath): Promise<boolean> {
  if (/^[ -~]+$/.test(path)) return (await git.info(`${commit}:${path}`)) !== undefined;
  return (await versionAt(git, (await git.read(`${commit}^{tree}`)).oid, path)) !== absent;
}
