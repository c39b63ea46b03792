import { requireConfig } from '../config/parse.js';
import { absent, type Change, oidOf } from '../gate/change.js';
import { netOf } from '../gate/debt.js';
import type { FileStatus, JudgedChange } from '../gate/file-status.js';
import { needsReviewer } from '../gate/file-status.js';
import { policyPath } from '../gate/policy.js';
import { isSatisfied } from '../gate/verdict.js';
import { versionAt } from '../git/trees.js';
import type { CommitBase } from './history/commit-base.js';
import { type JudgeOptions, judgeChanges } from './judge-changes.js';
import type { Session } from './session.js';
import { findWithheld } from './withheld.js';

/** Judges the changes of one commit. Debt does not stop it, but a review that settles debt also covers it. */
export async function judgeCommit(
  session: Session,
  base: CommitBase,
  changes: Change[],
  options?: JudgeOptions,
): Promise<FileStatus[]> {
  const overDebt = changes
    .filter(({ path }) => base.debt.has(path))
    .map((change) => netOf(change, base.debt));
  const judged = await judgeChanges(session, base, [...changes, ...overDebt], options);
  const nets = new Map(judged.slice(changes.length).map((net) => [net.change.path, net]));
  return changes.map(({ path, before }, index) => {
    const own = judged[index] as JudgedChange;
    const better = isSatisfied(own.verdict) ? own : (nets.get(path) ?? own);
    return { ...better, committed: before, isPending: true, isDebt: nets.has(path), isUntracked: false };
  });
}

/** A commit may not bring in a broken config, nor go on with one. Only the commit that mends it passes. */
export async function requireSoundConfig(
  { git }: Session,
  base: CommitBase,
  changes: Change[],
): Promise<void> {
  const version =
    changes.find(({ path }) => path === policyPath)?.after ?? (await versionAt(git, base.tree, policyPath));
  // An edit that is not staged has no blob yet. The hook will see it.
  const blob = version === absent ? undefined : await git.find(oidOf(version));
  if (blob) requireConfig(blob.content);
}

export async function markWithheld(session: Session, base: CommitBase, items: FileStatus[]): Promise<void> {
  const withheld = await findWithheld(session, base, items.filter(needsReviewer));
  for (const item of items) {
    item.withheld = withheld.get(item.change.path);
    if (item.withheld) item.verdict = { ...item.verdict, state: 'needs-approval' };
  }
}
