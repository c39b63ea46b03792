import type { Assessment } from '../check/assess.js';
import { pairByContent } from '../check/renames.js';
import { recentReviews } from '../check/rounds.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, beforeOf, type FileVersion, type GitPath, hasBlob } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { hasSecretName } from '../gate/secrets.js';
import { versionAt } from '../git/trees.js';

/** Where a new file came from. */
export interface Origin {
  /** The version that it resembles. */
  file: FileVersion;
  /** Absent if the old name was reviewed but never committed. */
  removal?: FileStatus;
}

/** What the work on a renamed file started from. */
export function startOf({ file, removal }: Origin): FileVersion {
  return removal ? file : { path: file.path, version: absent };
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

  const candidates = new Map(
    [...(await vanished(session, assessment)), ...removals(assessment)]
      .filter(({ file, removal }) => !hasSecretName(file.path) && !removal?.withheld)
      .map((origin) => [origin.file.path, origin]),
  );
  const pairs = await pairByContent(
    git,
    [...candidates.values()].map(({ file }) => file),
    added.map(afterOf),
  );
  return new Map([...pairs].map(([path, from]) => [path, candidates.get(from.path) as Origin]));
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
