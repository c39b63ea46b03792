import type { Assessment } from '../check/assess.js';
import { recentReviews } from '../check/rounds.js';
import type { Session } from '../check/session.js';
import { absent, beforeOf, type FileVersion, type GitPath, hasBlob, oidOf } from '../gate/change.js';
import type { FileStatus } from '../gate/file-status.js';
import { hasSecretName } from '../gate/secrets.js';
import { diffTrees } from '../git/diff.js';
import { makeTree, versionAt } from '../git/trees.js';

/** Where a new file came from. */
export interface Origin {
  /** The version that it resembles. */
  file: FileVersion;
  /** Absent if the old name was reviewed but never committed. */
  removal?: FileStatus;
}

/** Has git pair the new files with those that were deleted, or reviewed and then taken away. */
export async function findOrigins(
  session: Session,
  assessment: Assessment,
  items: FileStatus[],
): Promise<Map<GitPath, Origin>> {
  const { git } = session;
  const added = items
    .map(({ change }) => change)
    .filter(({ before, after }) => before === absent && hasBlob(after));
  if (added.length === 0) return new Map();

  const candidates = new Map<GitPath, Origin>();
  for (const origin of [...(await vanished(session, assessment)), ...removals(assessment)]) {
    const { path, version } = origin.file;
    if (
      hasBlob(version) &&
      !hasSecretName(path) &&
      !origin.removal?.withheld &&
      (await git.info(oidOf(version)))
    ) {
      candidates.set(path, origin);
    }
  }
  if (candidates.size === 0) return new Map();

  const [before, after] = await Promise.all([
    makeTree(
      git,
      [...candidates].map(([path, { file }]) => [path, file.version]),
    ),
    makeTree(
      git,
      added.map(({ path, after }) => [path, after]),
    ),
  ]);
  const changes = await diffTrees(git, before, after, { renames: true });
  return new Map(
    changes.flatMap(({ path, renamedFrom }) =>
      renamedFrom ? [[path, candidates.get(renamedFrom.path) as Origin]] : [],
    ),
  );
}

function removals({ items }: Assessment): Origin[] {
  return items
    .filter(({ change }) => change.after === absent)
    .map((removal) => ({ file: beforeOf(removal.change), removal }));
}

/** New files that this worktree's latest reviews saw, and that are no longer there. */
async function vanished(session: Session, { items, base }: Assessment): Promise<Origin[]> {
  const seen = new Set(items.map(({ change }) => change.path));
  const origins: Origin[] = [];
  for (const { path, starts, after } of recentReviews(session.records).flatMap(({ changes }) => changes)) {
    if (seen.has(path) || !starts.includes(absent)) continue;
    seen.add(path);
    if ((await versionAt(session.git, base.tree, path)) === absent) {
      origins.push({ file: { path, version: after } });
    }
  }
  return origins;
}
