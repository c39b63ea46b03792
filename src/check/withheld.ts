import { absent, afterOf, beforeOf, type FileVersion } from '../gate/change.js';
import { type FileStatus, needsReviewer } from '../gate/file-status.js';
import { hasSecretName, holdsPrivateKey } from '../gate/secrets.js';
import { textOf } from '../gate/text.js';
import type { Withheld } from '../gate/withheld.js';
import type { Git } from '../git/git.js';
import { type Sample, sampleFile } from '../git/worktree.js';
import { mapLimited } from '../platform/map-limited.js';
import { largestShown, sampleBlob, sampleEdit } from './content.js';

const largestUntracked = 1024 * 1024;
// Enough to describe any ordinary change. A review looks at every file.
const mostInspected = 200;

/** Finds the changes that no model may be shown, and hands them to a person. */
export async function markWithheld(git: Git, items: FileStatus[], { thorough = false } = {}): Promise<void> {
  const candidates = items
    .filter(needsReviewer)
    .filter(({ isUntracked }, index) => thorough || isUntracked || index < mostInspected);
  await mapLimited(candidates, async (item) => {
    item.withheld = await reasonToWithhold(git, item, thorough);
    if (item.withheld) item.verdict = { ...item.verdict, state: 'needs-approval' };
  });
}

/**
 * Reads no more than a refusal needs. It points out the likely secrets, which are new files and those
 * with such a name. Other edits only decide the next step, and one that a reviewer can take settles that.
 */
export async function markWithheldForRefusal(git: Git, items: FileStatus[]): Promise<void> {
  const [first, ...others] = items.filter(needsReviewer);
  if (!first) return;
  const likely = others.filter(({ change }) => change.before === absent || hasSecretName(change.path));
  await markWithheld(git, [first, ...likely]);
  if (first.withheld) await markWithheld(git, others);
}

/** Only a person covers such a change. A diff shows both of its sides, so both count. */
async function reasonToWithhold(
  git: Git,
  { change, isUntracked }: FileStatus,
  thorough: boolean,
): Promise<Withheld | undefined> {
  if (hasSecretName(change.path)) return 'secret';
  if (isUntracked && change.before === absent) {
    const sample = sampleFile(git.repo, change.path, (size) => (size > largestUntracked ? 0 : size));
    return sample && sample.size > largestUntracked ? 'too-large' : inspect(afterOf(change), sample);
  }
  const [before, after] = await Promise.all([
    thorough || change.after === absent ? sampleBlob(git, beforeOf(change)) : undefined,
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
