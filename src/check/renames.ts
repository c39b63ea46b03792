import type { Snapshot } from '../fingerprint/snapshot.js';
import type { FileVersion, GitPath } from '../gate/change.js';
import { absent, afterOf, beforeOf, hasBlob, oidOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { makeTree } from '../git/trees.js';
import { loadContent } from './load-content.js';

/** Tells each new file which of the deleted ones git takes it for. */
export async function withRenames(git: Git, files: FileStatus[], snapshot?: Snapshot): Promise<FileStatus[]> {
  const deleted = files.filter(({ change }) => change.after === absent).map(({ change }) => beforeOf(change));
  const added = files.filter(({ change }) => change.before === absent && hasBlob(change.after));
  if (deleted.length === 0 || added.length === 0) return files;
  await loadContent(git, { snapshot }, added);
  const origins = await pairByContent(
    git,
    deleted,
    added.map(({ change }) => afterOf(change)),
  );
  return files.map((file) => ({ ...file, renamedFrom: origins.get(file.change.path) }));
}

/** For each of `added` that git would call a rename, the one of `gone` that it resembles. */
export async function pairByContent(
  git: Git,
  gone: FileVersion[],
  added: FileVersion[],
): Promise<Map<GitPath, FileVersion>> {
  const treeOf = async (files: FileVersion[]): Promise<string> => {
    const blobs = await Promise.all(files.map(({ version }) => hasBlob(version) && git.info(oidOf(version))));
    return makeTree(
      git,
      files.filter((_, index) => blobs[index]).map(({ path, version }) => [path, version]),
    );
  };
  const [before, after] = await Promise.all([treeOf(gone), treeOf(added)]);
  if (before === git.emptyTree) return new Map();
  const changes = await diffTrees(git, before, after, { renames: true });
  return new Map(changes.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[path, renamedFrom]] : [])));
}
