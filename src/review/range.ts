import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { findWithheld } from '../check/withheld.js';
import type { FileStatus } from '../gate/decision.js';
import { versionAt } from '../git/trees.js';
import { mapLimited } from '../platform/map-limited.js';
import type { FileDiff } from './file-diff.js';
import { workAtLastLook } from './possible-fixes.js';

/** All of a range that a model may be shown. A secret that is trusted, or that a person has approved, is still one. */
export async function showableIn(session: Session, { base, items }: Assessment): Promise<FileStatus[]> {
  const files = items.filter(({ verdict }) => verdict.state !== 'exempt');
  const withheld = await findWithheld(session, base, files);
  return files.filter(({ change }) => !withheld.has(change.path));
}

/** A longer range shows more files, and yet nothing has changed that could have fixed a finding. */
export async function withRepeats(
  session: Session,
  assessment: Assessment,
  fileDiffs: FileDiff[],
): Promise<FileDiff[]> {
  const then = await workAtLastLook(session, assessment);
  if (!then) return fileDiffs;
  const changed = new Map(then.changes.map(({ path, after }) => [path, after]));
  return mapLimited(fileDiffs, async (fileDiff) => {
    const { path, after } = fileDiff.item.change;
    return {
      ...fileDiff,
      isRepeat: after === (changed.get(path) ?? (await versionAt(session.git, then.tree, path))),
    };
  });
}
