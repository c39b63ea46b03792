import type { GitPath } from './change.js';
import { hasSecretName, isPrivateKey } from './secrets.js';
import { isBinary, textOf } from './text.js';

/** Why no model is shown a file. */
export type Withheld = 'secret' | 'too-large';

/** Why untracked files are not even read: git is told to hide them, or their folder holds too many. */
export type Unread = 'hidden' | 'crowded';

/** Past this, a file is never read whole, and a text file is for a person to approve. */
export const largestShown = 32 * 1024 * 1024;
/** Past this, an untracked file is set aside, and no file is taken for a key or a copy. */
export const largestLoose = 1024 * 1024;
/** In one untracked folder. */
export const mostUntracked = 200;

/** What a version's own name and content say. Of a huge file, `bytes` is the start. */
export function reasonToWithhold(
  path: GitPath,
  sample?: { size: number; bytes: Buffer },
): Withheld | undefined {
  if (hasSecretName(path)) return 'secret';
  if (!sample) return undefined;
  if (sample.size > largestShown) return isBinary(path, sample.bytes) ? undefined : 'too-large';
  return sample.size <= largestLoose && isPrivateKey(textOf(path, sample.bytes) ?? '') ? 'secret' : undefined;
}

/** An untracked file that no model is shown is rarely meant for a commit. It counts once it is staged. */
export function isSetAside(file: { isUntracked: boolean; isDebt: boolean; withheld?: Withheld }): boolean {
  return file.isUntracked && !file.isDebt && file.withheld !== undefined;
}
