import { absent, afterOf, beforeOf, type Change, type FileVersion } from '../gate/change.js';
import { hasSecretName, holdsPrivateKey } from '../gate/secrets.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import { type Sample, sampleFile } from '../git/worktree.js';
import { largestShown, sampleBlob, sampleLength } from './content.js';

/** Why no model is shown a file. */
export type Withheld = 'secret' | 'too-large';

const largestUntracked = 1024 * 1024;

export interface Candidate {
  change: Change;
  isUntracked: boolean;
}

/** Only a person covers such a change. A diff shows both of its sides, so both count. */
export async function reasonToWithhold(
  git: Git,
  { change, isUntracked }: Candidate,
  thorough: boolean,
): Promise<Withheld | undefined> {
  if (hasSecretName(change.path)) return 'secret';
  if (isUntracked && change.before === absent) {
    const sample = sampleFile(git.repo, change.path, (size) => (size > largestUntracked ? 0 : size));
    return sample && sample.size > largestUntracked ? 'too-large' : inspect(afterOf(change), sample);
  }
  const [before, after] = await Promise.all([
    thorough || change.after === absent ? sampleBlob(git, beforeOf(change)) : undefined,
    sampleBlob(git, afterOf(change)),
  ]);
  // Git has no blob of an edit that is not staged.
  const edited =
    after ?? (change.after === absent ? undefined : sampleFile(git.repo, change.path, sampleLength));
  return inspect(beforeOf(change), before) ?? inspect(afterOf(change), edited);
}

export function inspect({ path }: FileVersion, sample: Sample | undefined): Withheld | undefined {
  const text = sample && textOf(path, sample.bytes);
  if (!sample || text === undefined) return undefined;
  if (sample.size > largestShown) return 'too-large';
  return holdsPrivateKey(text) ? 'secret' : undefined;
}
