import type { GitPath } from '../gate/change.js';
import { absent, afterOf, beforeOf, type FileVersion } from '../gate/change.js';
import type { FileStatus } from '../gate/file-status.js';
import { hasSecretName, holdsPrivateKey } from '../gate/secrets.js';
import { textOf } from '../gate/text.js';
import type { Withheld } from '../gate/withheld.js';
import type { Git } from '../git/git.js';
import { type Sample, sampleFile } from '../git/worktree.js';
import { mapLimited } from '../platform/map-limited.js';
import { largestShown, sampleBlob, sampleEdit } from './content.js';
import type { CommitBase } from './history/commit-base.js';
import type { Session } from './session.js';

const largestUntracked = 1024 * 1024;

/** The changes that no model may be shown, and why. */
export async function findWithheld(
  { git }: Session,
  _base: CommitBase,
  files: Pick<FileStatus, 'change' | 'isUntracked'>[],
): Promise<Map<GitPath, Withheld>> {
  const reasons = await mapLimited(files, (file) => reasonToWithhold(git, file));
  return new Map(
    files.flatMap(({ change }, index) => (reasons[index] ? [[change.path, reasons[index]]] : [])),
  );
}

/** Only a person covers such a change. A diff shows both of its sides, so both count. */
async function reasonToWithhold(
  git: Git,
  { change, isUntracked }: Pick<FileStatus, 'change' | 'isUntracked'>,
): Promise<Withheld | undefined> {
  if (hasSecretName(change.path)) return 'secret';
  if (isUntracked && change.before === absent) {
    const sample = sampleFile(git.repo, change.path, (size) => (size > largestUntracked ? 0 : size));
    return sample && sample.size > largestUntracked ? 'too-large' : inspect(afterOf(change), sample);
  }
  const [before, after] = await Promise.all([
    sampleBlob(git, beforeOf(change)),
    sampleEdit(git, afterOf(change)),
  ]);
  return inspect(beforeOf(change), before) ?? inspect(afterOf(change), after);
}

export function inspect({ path }: FileVersion, sample: Sample | undefined): Withheld | undefined {
  const text = sample && textOf(path, sample.bytes);
  if (!sample || text === undefined) return undefined;
  if (sample.size > largestShown) return 'too-large';
  return holdsPrivateKey(text) ? 'secret' : undefined;
}
