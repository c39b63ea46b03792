import { evidenceOn } from '../../check/evidence.js';
import { findingsOn } from '../../check/findings.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import { afterOf, type Change, type FileVersion, isRegularFile, oidOf } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import { findingsOf } from '../../gate/decision.js';
import { isExemptVersion } from '../../gate/exempt.js';
import { isAllReviewed, summarize } from '../../gate/route.js';
import { judge, routesIn, seenBy } from '../../gate/verdict.js';
import { mergeBases, treeOf } from '../../git/commits.js';
import { type FileMerge, showConflicts } from '../../git/merge.js';
import { versionAt } from '../../git/trees.js';
import { mapLimited } from '../../platform/map-limited.js';

const mostTried = 2;

/** A file with a conflict's markers and its base. */
export interface Conflict {
  file: FileVersion;
  /** For a replay, the reviewers who each saw all of the change that was merged. */
  seenBy?: string[];
}

type Attempt = FileMerge & Pick<Conflict, 'seenBy'>;

export const conflictMarks = {
  merge: "conflict: the diff starts from git's own merge, and shows how it was resolved",
  replay:
    'conflict: the diff starts from git\'s merge of a reviewed change ("theirs") onto this file ("ours"), and shows how it was resolved',
};

/**
 * For each change that may be the resolution of a conflict, that conflict with its markers and its base. It is
 * a merge's, or what a rebase makes of a reviewed change: all its lines are then the parent's, or were reviewed.
 */
export async function findConflicts(
  session: Session,
  base: CommitBase,
  items: FileStatus[],
): Promise<Map<FileStatus, Conflict[]>> {
  const { git } = session;
  const isMerge = base.parents.length === 2 && items.some(({ change }) => change.conflicted);
  const forks = isMerge ? await mergeBases(git, base.parents) : [];
  const found = await mapLimited(items, async (item) => {
    const merges: Attempt[] = item.change.conflicted
      ? await inMerge(session, [...forks, ...base.parents], item)
      : await inReplays(session, base, item);
    return merges.map((merge) => ({ item, merge }));
  });
  const attempts = found.flat();
  const versions = await showConflicts(
    git,
    attempts.map(({ merge }) => merge),
  );
  const conflicts = new Map<FileStatus, Conflict[]>();
  attempts.forEach(({ item, merge: { path, seenBy } }, index) => {
    const version = versions[index];
    if (version) conflicts.set(item, [...(conflicts.get(item) ?? []), { file: { path, version }, seenBy }]);
  });
  return conflicts;
}

/** Where a side has debt, or the sides parted more than once, no three versions tell the whole story. */
async function inMerge(
  { git }: Session,
  commits: string[],
  { change, isDebt }: FileStatus,
): Promise<FileMerge[]> {
  if (isDebt || commits.length !== 3) return [];
  const { path } = change;
  const versions = await Promise.all(
    commits.map(async (oid) => versionAt(git, await treeOf(git, oid), path)),
  );
  const [base, ours, theirs] = versions.filter(isRegularFile);
  return base && ours && theirs ? [{ path, base, ours, theirs }] : [];
}

async function inReplays(session: Session, base: CommitBase, item: FileStatus): Promise<Attempt[]> {
  const { path, before, after } = item.change;
  const { rules } = base.policy;
  const isEdit = [before, after].every(isRegularFile) && !isExemptVersion(path, before, rules);
  if (!isEdit || item.verdict.route || findingsOf([item]).length > 0 || rules.match === 'exact') return [];

  const steps = session.loader.recentSteps(path).filter(({ kind }) => kind === 'review');
  // The last review of the file led to where this change starts, so it is new work.
  if (steps[0]?.to === before) return [];
  const changes = steps
    .filter(({ from, to }) => [from, to].every((version) => isRegularFile(version) && version !== before))
    .slice(0, mostTried)
    .map(({ from, to }): Change => ({ path, before: from, after: to }));
  if (changes.length === 0) return [];

  const evidence = await evidenceOn(session, base, changes);
  const merges: Attempt[] = [];
  for (const change of changes) {
    const verdict = judge(change, evidence, rules);
    const isSeen = routesIn(verdict).every((route) => isAllReviewed(route) && !summarize(route).proofs);
    const isClean = verdict.state === 'covered' && findingsOn(session, [afterOf(change)]).length === 0;
    const blobs = await Promise.all([change.before, change.after].map((end) => session.git.info(oidOf(end))));
    if (verdict.route && isClean && isSeen && blobs.every(Boolean)) {
      merges.push({ path, base: change.before, ours: before, theirs: change.after, seenBy: seenBy(verdict) });
    }
  }
  return merges;
}
