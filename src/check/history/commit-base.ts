import type { Change, GitPath, Version } from '../../gate/change.js';
import { absent } from '../../gate/change.js';
import type { Debt } from '../../gate/debt.js';
import { isExemptVersion } from '../../gate/exempt.js';
import type { Conflicts } from '../../gate/merge.js';
import { debtThroughMerge, mergeChanges, startOfBlend, undecidedConflicts } from '../../gate/merge.js';
import type { Rules } from '../../gate/policy.js';
import { putCommit, treeOf } from '../../git/commits.js';
import type { TreeChange } from '../../git/diff.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import type { MergeResult } from '../../git/merge.js';
import { automaticMerge } from '../../git/merge.js';
import { editTree, versionAt } from '../../git/trees.js';
import type { Policy } from '../policies.js';

/** What the history up to a commit leaves for its children. */
export interface HistoryState {
  debt: Debt;
  /** The newest trusted commits in it. */
  upstream: readonly string[];
  /** Something in it was owed at some time, so any new record may change where its debt starts. */
  hadDebt: boolean;
}

/** What a commit on given parents starts from. */
export interface CommitBase extends HistoryState, MergeResult {
  parents: string[];
  policy: Policy;
  /** The version of the config that `policy` comes from. */
  policyVersion: Version;
}

/** A commit, with the debt that it has. */
export interface Side {
  oid: string;
  debt: Debt;
}

/** A file as it was before any debt: what steers the gate has no effect until it is covered. */
export async function settledVersion(
  git: Git,
  { tree, debt }: { tree: string; debt: Debt },
  path: GitPath,
): Promise<Version> {
  return debt.get(path)?.before ?? versionAt(git, tree, path);
}

/** What a commit of this tree would change. */
export async function changesOn(git: Git, start: MergeResult, tree: string): Promise<Change[]> {
  return mergeChanges(
    await diffTrees(git, start.tree, tree),
    await versionsAt(git, start.tree, start.conflicted),
  );
}

/** Gathers what `debtThroughMerge` needs. `forks` are the commits where the sides parted. */
export async function debtInMerge(
  git: Git,
  result: MergeResult,
  sides: Side[],
  forks: Side[],
): Promise<Debt> {
  const withoutDebt = async ({ oid, debt }: Side, parents = [oid]): Promise<string> => {
    const edits = debt.changes().map(({ path, before }) => [path, before] as const);
    return putCommit(git, (await editTree(git, await treeOf(git, oid), edits)).tree, parents);
  };
  const settledForks = forks.some(({ debt }) => debt.size > 0)
    ? await Promise.all(forks.map((fork) => withoutDebt(fork)))
    : undefined;
  const settled = await automaticMerge(
    git,
    await Promise.all(sides.map((side) => withoutDebt(side, settledForks))),
  );
  const undecided = undecidedConflicts(
    sides.map(({ debt }) => debt),
    forks.map(({ debt }) => debt),
  );
  return debtThroughMerge(
    await diffTrees(git, settled.tree, result.tree),
    await versionsAt(git, result.tree, undecided),
  );
}

/** Gathers what `startOfBlend` needs, for each file that is code and that no side had as git merged it. */
export async function withoutExemptEdits(
  git: Git,
  result: MergeResult,
  parents: string[],
  rules: Rules,
): Promise<MergeResult> {
  const compare = async (options: { renames?: boolean }): Promise<Map<GitPath, TreeChange>[]> => {
    const diffs = await Promise.all(parents.map((parent) => diffTrees(git, parent, result.tree, options)));
    return diffs.map((changes) => new Map(changes.map((change) => [change.path, change])));
  };
  const sides = await compare({});
  const blended = [...(sides[0]?.values() ?? [])].filter(
    ({ path, after }) =>
      after !== absent && !isExemptVersion(path, after, rules) && sides.every((side) => side.has(path)),
  );
  const mayBeRenamed = blended.some(({ path }) => sides.some((side) => side.get(path)?.before === absent));
  const traced = mayBeRenamed ? await compare({ renames: true }) : sides;

  const edits = blended.flatMap(({ path }): [GitPath, Version][] => {
    const sources = traced
      .map((side) => side.get(path) as TreeChange)
      .map(({ before, renamedFrom }) => renamedFrom ?? { path, version: before });
    const start = startOfBlend(sources, rules);
    return start ? [[path, start]] : [];
  });
  return { ...result, tree: (await editTree(git, result.tree, edits)).tree };
}

async function versionsAt(git: Git, tree: string, paths: GitPath[]): Promise<Conflicts> {
  return new Map(
    await Promise.all(paths.map(async (path) => [path, await versionAt(git, tree, path)] as const)),
  );
}
