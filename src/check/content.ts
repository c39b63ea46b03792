import { hashFiles } from '../fingerprint/hash-files.js';
import { type FileVersion, hasBlob, isRegularFile, oidOf } from '../gate/change.js';
import { largestShown } from '../gate/withheld.js';
import type { GitObject } from '../git/cat-file.js';
import type { Git } from '../git/git.js';
import { readIfExactly, type Sample, sampleFile, statFile } from '../git/worktree.js';

const headLength = 64 * 1024;
const largestRead = 8 * 1024 * 1024;

/** All of a file, or enough of a huge one to tell what it is. */
function sampleLength(size: number): number {
  return size > largestShown ? headLength : size;
}

/** Nothing, if git does not have the blob. */
export async function sampleBlob(git: Git, { version }: FileVersion): Promise<Sample | undefined> {
  const object = hasBlob(version) ? await git.info(oidOf(version)) : undefined;
  return object && sampleObject(git, object);
}

/**
 * Like `sampleBlob`, for a version that may be only on disk: git has no blob of an edit that is not staged.
 * Nothing is read unless its size `isWanted`.
 */
export async function sampleEdit(
  git: Git,
  { path, version }: FileVersion,
  isWanted = (_size: number): boolean => true,
): Promise<Sample | undefined> {
  if (!hasBlob(version)) return undefined;
  const object = await git.info(oidOf(version));
  if (object) return isWanted(object.size) ? sampleObject(git, object) : undefined;
  const sample = sampleFile(git.repo, path, (size) => (isWanted(size) ? sampleLength(size) : 0));
  return sample && isWanted(sample.size) ? sample : undefined;
}

async function sampleObject(git: Git, { oid, size }: GitObject): Promise<Sample> {
  if (sampleLength(size) === size) return { size, bytes: (await git.read(oid)).content };
  const { stdout } = await git.run(['cat-file', 'blob', oid], {
    stopAfter: headLength,
    config: ['core.bigFileThreshold=1m'],
  });
  return { size, bytes: stdout };
}

/** Gives git the blobs of those versions that are only on disk, in the scratch folder. */
export async function storeEdits(git: Git, files: FileVersion[]): Promise<void> {
  const stored = await Promise.all(files.map(({ version }) => git.info(oidOf(version))));
  await hashFiles(
    git,
    files.filter((_, index) => !stored[index]),
    { keepContent: true },
  );
}

/** Whether a file is on disk, and small enough to read whole. */
export function isAtHand({ repo }: Git, { path }: FileVersion): boolean {
  return repo.hasWorktree && (statFile(repo, path)?.size ?? Number.NaN) <= largestRead;
}

/** A regular file's very bytes, also if it is only on disk, where a filter may have changed them. */
export async function contentOf(git: Git, file: FileVersion): Promise<Buffer | undefined> {
  if (!isRegularFile(file.version)) return undefined;
  const oid = oidOf(file.version);
  if (!(await git.info(oid)) && isAtHand(git, file)) {
    const bytes = readIfExactly(git.repo, file, largestRead);
    if (bytes) return bytes;
    await storeEdits(git, [file]);
  }
  const size = (await git.info(oid))?.size ?? Number.NaN;
  return size <= largestRead ? (await git.read(oid)).content : undefined;
}
