import { absent, type FileVersion, hasBlob, oidOf } from '../gate/change.js';
import { largestShown } from '../gate/withheld.js';
import type { Git } from '../git/git.js';
import { type Sample, sampleFile } from '../git/worktree.js';

const headLength = 64 * 1024;

/** All of a file, or enough of a huge one to tell what it is. */
function sampleLength(size: number): number {
  return size > largestShown ? headLength : size;
}

/** Nothing, if git does not have the blob. */
export async function sampleBlob(git: Git, { version }: FileVersion): Promise<Sample | undefined> {
  const size = hasBlob(version) ? (await git.info(oidOf(version)))?.size : undefined;
  if (size === undefined) return undefined;
  if (sampleLength(size) === size) return { size, bytes: (await git.read(oidOf(version))).content };
  const { stdout } = await git.run(['cat-file', 'blob', oidOf(version)], {
    stopAfter: headLength,
    config: ['core.bigFileThreshold=1m'],
  });
  return { size, bytes: stdout };
}

/** Like `sampleBlob`, for a version that may be only on disk: git has no blob of an edit that is not staged. */
export async function sampleEdit(git: Git, file: FileVersion): Promise<Sample | undefined> {
  if (file.version === absent) return undefined;
  return (await sampleBlob(git, file)) ?? sampleFile(git.repo, file.path, sampleLength);
}
