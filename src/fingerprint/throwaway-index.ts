import fs from 'node:fs';
import type { Git } from '../git/git.js';

/** Keeps work on a throwaway index from reaching the real one. */
export function throwawaySettings(git: Git): string[] {
  return [
    // Otherwise git writes shared indexes into the git directory, and may expire the real one.
    'core.splitIndex=false',
    // Otherwise each write fires the user's post-index-change hook.
    'core.hooksPath=/dev/null',
    // Otherwise the LFS filter keeps a copy of each file that is hashed.
    `lfs.storage=${git.scratch.path}`,
  ];
}

/** A copy of the effective index. A missing index is an empty one. */
export function copyIndex(git: Git): string {
  const copy = git.newIndex();
  const original = fs.statSync(git.repo.indexFile, { throwIfNoEntry: false });
  if (!original) return copy;
  fs.copyFileSync(git.repo.indexFile, copy, fs.constants.COPYFILE_FICLONE);
  // Git rereads the files that are no older than the index. A fresh copy would hide a same-second edit.
  const seconds = Math.max(1, Math.floor(original.mtimeMs) / 1000);
  fs.utimesSync(copy, seconds, seconds);
  return copy;
}

/** The tree that the effective index would be committed as. */
export async function writeIndexTree(git: Git): Promise<string> {
  const call = { index: copyIndex(git), config: throwawaySettings(git) };
  return (await git.run(['write-tree', '--missing-ok'], call)).stdout.toString().trim();
}
