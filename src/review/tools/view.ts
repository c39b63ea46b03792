import type { Assessment } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import { findWithheld } from '../../check/withheld.js';
import { hashFiles } from '../../fingerprint/hash-files.js';
import { type Snapshot, snapshotOfWork } from '../../fingerprint/snapshot.js';
import { absent, type Change, type GitPath, hasBlob, modes, oidOf, type Version } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import type { Withheld } from '../../gate/withheld.js';
import { largestShown } from '../../gate/withheld.js';
import { resolveCommit, treeOf } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { editTree } from '../../git/trees.js';
import { statFile } from '../../git/worktree.js';
import type { View } from './folder.js';

/**
 * The two ends of what is under review, as trees whose blobs git has. They hold what is tracked, and of the
 * untracked files only those that a reviewer is shown anyway.
 */
export async function viewOf(session: Session, assessment: Assessment): Promise<View> {
  const { git, repo } = session;
  const { scope, base } = assessment;
  const items = scope.kind === 'plan' ? [] : assessment.items.filter(isServed);
  const { tree, snapshot } = await trackedIn(session, assessment);
  const [before, after] = await Promise.all([
    editTree(
      git,
      base.tree,
      items.map(({ change }) => [change.path, change.before]),
    ),
    editTree(
      git,
      tree,
      items.map(({ change }) => [change.path, change.after]),
    ),
  ]);

  // Every change is asked about. One that a person has approved, or that was not named, is no less secret.
  const changes = await diffTrees(git, before.tree, after.tree);
  const untracked = new Set(items.filter((item) => item.isUntracked).map(({ change }) => change.path));
  const withheld = await findWithheld(
    session,
    base,
    changes.map((change) => ({ change, isUntracked: untracked.has(change.path) })),
  );
  const stored = snapshot ? await storeFromDisk(git, snapshot, changes, withheld) : [];
  return {
    repo: { ...repo, remoteTips: { all: [], ofOrigin: [] } },
    parents: base.parents,
    trees: { before: before.tree, after: (await editTree(git, after.tree, stored)).tree },
    withheld: [...withheld],
  };
}

function isServed({ isUntracked, verdict }: FileStatus): boolean {
  return !isUntracked || verdict.state !== 'exempt';
}

/** The tracked files in a scope. A plan is about the worktree. */
async function trackedIn(
  { git }: Session,
  { scope, snapshot }: Assessment,
): Promise<{ tree: string; snapshot?: Snapshot }> {
  if (scope.kind === 'commit' || scope.kind === 'range') {
    const commit = await resolveCommit(git, scope.kind === 'commit' ? scope.revision : scope.head);
    return { tree: await treeOf(git, commit) };
  }
  const now = snapshot ?? (await snapshotOfWork(git, false));
  return { tree: now[scope.kind === 'staged' ? 'staged' : 'tracked'].tree, snapshot: now };
}

/**
 * Stores the changed files that git has no blob of, and returns their versions. An empty file stands in for
 * one that is withheld, and one too large to read joins those.
 */
async function storeFromDisk(
  git: Git,
  { unstaged }: Snapshot,
  changes: Change[],
  withheld: Map<GitPath, Withheld>,
): Promise<[GitPath, Version][]> {
  const edited = changes.filter(({ path, after }) => hasBlob(after) && unstaged.has(path));
  const blobs = await Promise.all(edited.map(({ after }) => git.info(oidOf(after))));
  const missing = edited.filter((_, index) => !blobs[index]).map(({ path }) => path);
  for (const path of missing) {
    if (!withheld.has(path) && (statFile(git.repo, path)?.size ?? 0) > largestShown)
      withheld.set(path, 'too-large');
  }
  const files = missing
    .filter((path) => !withheld.has(path))
    .map((path) => ({ path, version: unstaged.get(path) ?? absent }));
  const stored = await hashFiles(git, files, { keepContent: true });
  return missing.map((path) => [
    path,
    stored.get(path) ?? `${modes.file}:${git.put('blob', Buffer.alloc(0))}`,
  ]);
}
