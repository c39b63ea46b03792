import { withFormerPaths } from '../check/former-paths.js';
import type { CommitBase } from '../check/history/commit-base.js';
import type { Session } from '../check/session.js';
import type { Work } from '../check/work.js';
import { changesOfLanding } from '../gate/approvals.js';
import type { Change } from '../gate/change.js';
import { Debt } from '../gate/debt.js';
import { asksForApprovals, demandsOn } from '../gate/path-rules.js';
import { policyPath } from '../gate/policy.js';
import { mergeBases, treeOf } from '../git/commits.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { automaticMerge } from '../git/merge.js';
import { versionAt } from '../git/trees.js';

/** What people have to approve before `head` lands on `target`, on a base where only their word counts. */
export async function workToApprove(
  session: Session,
  target: string,
  head: string,
): Promise<Work | undefined> {
  const { git, policies } = session;
  const policyVersion = policies.fixed ?? (await versionAt(git, await treeOf(git, target), policyPath));
  const { config, rules } = await policies.of(policyVersion);
  if (!asksForApprovals(rules)) return undefined;
  const forks = await mergeBases(git, [target, head]);
  const all = await withFormerPaths(git, await landingChanges(git, target, head, forks), rules);
  const changes = all.filter((change) => demandsOn([change], rules).quorums.length > 0);
  if (changes.length === 0) return undefined;
  const parents = forks.slice(0, 1);
  const base: CommitBase = {
    parents,
    upstream: parents,
    tree: await treeOf(git, forks[0]),
    conflicted: [],
    debt: new Debt(),
    hadDebt: false,
    policy: { config, rules: { ...rules, isAboutApprovals: true } },
    policyVersion,
  };
  return { base, changes };
}

async function landingChanges(git: Git, target: string, head: string, forks: string[]): Promise<Change[]> {
  const [fork] = forks;
  const own = await diffTrees(git, await treeOf(git, fork), await treeOf(git, head));
  if (!fork || fork === target) return own;
  const { tree, conflicted } = await automaticMerge(git, [target, head]);
  const onTarget = await diffTrees(git, await treeOf(git, target), tree);
  return changesOfLanding({ own, onTarget, conflicted, hasOneFork: forks.length === 1 });
}
