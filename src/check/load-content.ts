import { hashFiles } from '../fingerprint/hash-files.js';
import type { Snapshot } from '../fingerprint/snapshot.js';
import { absent, hasBlob, pathText } from '../gate/change.js';
import type { JudgedChange } from '../gate/verdict.js';
import type { Git } from '../git/git.js';
import { unavailableError } from '../platform/errors.js';

/** Stores the content of the files that are only on disk, in the scratch folder. From here on, an edit changes nothing. */
export async function loadContent(
  git: Git,
  { snapshot }: { snapshot?: Snapshot },
  items: JudgedChange[],
): Promise<void> {
  if (!snapshot) return;
  const onDisk = new Map(snapshot.worktree.changes.map(({ path, after }) => [path, after]));
  const wanted = items
    .map(({ change }) => change)
    .filter(({ path, after }) => hasBlob(after) && snapshot.unstaged.has(path) && onDisk.get(path) === after);
  const files = wanted.map(({ path }) => ({ path, version: snapshot.unstaged.get(path) ?? absent }));
  const stored = await hashFiles(git, files, { keepContent: true });
  const moved = wanted.find(({ path, after }) => stored.get(path) !== after);
  if (moved) {
    throw unavailableError(
      `${pathText(moved.path)} changed while it was being read.`,
      'Try again once nothing is writing to it. If a filter gives other bytes each time, stage the file and add --staged.',
    );
  }
}
