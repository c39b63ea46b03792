import { absent, type GitPath, type Version } from '../../gate/change.js';
import { type Debt, toDebt } from '../../gate/debt.js';
import { policyPath } from '../../gate/policy.js';
import { putCommit, treeOf } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { automaticMerge, type MergeResult } from '../../git/merge.js';
import { editTree, versionAt } from '../../git/trees.js';
import type { Policy } from '../policies.js';
import type { Session } from '../session.js';
import { withoutExemptEdits } from './exempt-in-merge.js';

/** What the history up to a commit leaves for its children. */
export interface HistoryState {
  debt: Debt;
  /** The newest trusted commits in it. */
  upstream: readonly string[];
  /** Debt went through a merge, so a later review can change where it starts. It is not cached. */
  merged?: boolean;
}

/** What a commit on given parents starts from. */
export interface CommitBase extends HistoryState, MergeResult {
  parents: string[];
  policy: Policy;
  /** The version of the config that `policy` comes from. */
  policyVersion: Version;
}

export async function baseOn(
  session: Session,
  parents: string[],
  states: HistoryState[],
): Promise<CommitBase> {
  const { git } = session;
  const trees = await Promise.all(parents.map((oid) => treeOf(git, oid)));
  const [firstTree = git.emptyTree] = trees;
  const [first = { debt: toDebt([]), upstream: [] }] = states;
  const policyVersion =
    session.policies.fixed ?? (await settledVersion(git, { tree: firstTree, debt: first.debt }, policyPath));
  const common = { parents, policyVersion, policy: await session.policies.of(policyVersion) };
  if (parents.length < 2) return { ...first, ...common, tree: firstTree, conflicted: [] };

  const result = await automaticMerge(git, parents);
  const sides = states.map(({ debt }, index) => ({
    debt,
    oid: parents[index] as string,
    tree: trees[index] as string,
  }));
  const debt = await debtThroughMerge(git, sides, result);
  const upstream = [...new Set(states.flatMap((state) => state.upstream))];
  const start = await withoutExemptEdits(git, result, parents, common.policy.rules);
  return { ...start, ...common, debt, upstream, merged: debt.size > 0 };
}

/** A file as it was before any debt: what steers the gate has no effect until it is covered. */
export async function settledVersion(
  git: Git,
  { tree, debt }: { tree: string; debt: Debt },
  path: GitPath,
): Promise<Version> {
  return debt.get(path)?.before ?? versionAt(git, tree, path);
}

interface Side {
  oid: string;
  tree: string;
  debt: Debt;
}

/** The debt in a merge is how it differs from the merge that the sides would give without theirs. */
async function debtThroughMerge(git: Git, sides: Side[], result: MergeResult): Promise<Debt> {
  if (sides.every(({ debt }) => debt.size === 0)) return toDebt([]);
  const repaid = sides.map(async ({ oid, tree, debt }) => {
    const undone = await editTree(
      git,
      tree,
      [...debt.values()].map(({ path, before }) => [path, before]),
    );
    return putCommit(git, undone.tree, [oid]);
  });
  const baseline = await automaticMerge(git, await Promise.all(repaid));
  // A conflict that was left as it stood differs from nothing, and is owed all the same.
  const undecided = sides.flatMap(({ debt }) => [...debt.values()].filter(({ conflicted }) => conflicted));
  const owed = new Map(toDebt(await diffTrees(git, baseline.tree, result.tree)));
  for (const { path } of undecided) {
    const after = await versionAt(git, result.tree, path);
    owed.set(path, { path, before: owed.get(path)?.before ?? after, after, conflicted: true });
  }
  // One side may hold the very version with nothing owed on it, having had it reviewed since.
  for (const { path, after } of owed.values()) {
    for (const { tree, debt } of sides) {
      if (after !== absent && !debt.has(path) && (await versionAt(git, tree, path)) === after) {
        owed.delete(path);
      }
    }
  }
  return owed;
}
