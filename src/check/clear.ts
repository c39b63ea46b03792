import { absent, oidOf } from '../gate/change.js';
import { unsatisfied } from '../gate/file-status.js';
import { policyPath } from '../gate/policy.js';
import { versionAt } from '../git/trees.js';
import { leaveClearance, leaveToNextHook } from '../state/clearances.js';
import { liveWiring } from '../wiring/live.js';
import type { Assessment } from './assess.js';
import { judgeCommit } from './commit.js';
import type { CommitBase } from './history/commit-base.js';
import type { Session } from './session.js';
import { changesIn } from './work.js';

/** After a review, judges the commits that are likely to follow, so that their hooks start no Node. */
export async function clearLikelyCommits(session: Session, { snapshot, base }: Assessment): Promise<void> {
  await noteCheckpoints(session, base);
  if (!snapshot || base.policy.rules.match === 'exact') return;
  const contents = new Map(
    [snapshot.staged, snapshot.tracked, snapshot.worktree].map((content) => [content.tree, content]),
  );
  for (const [tree, content] of contents) {
    const changes = await changesIn(session, base, content);
    const items = await judgeCommit(session, base, changes, { lookCloser: () => false });
    if (unsatisfied(items).length === 0) leaveClearance(session.cache, { tree, parents: base.parents });
  }
}

/** Lets `pre-commit` stand aside without starting Node, where only the message can decide. */
export async function noteCheckpoints(
  session: Session,
  { policy, policyVersion, tree }: CommitBase,
): Promise<void> {
  const { checkpoints, match } = policy.config;
  if (checkpoints !== 'wip' || match === 'exact') return;
  // The launcher goes by the config in HEAD, so that has to be the one in force.
  if ((await versionAt(session.git, tree, policyPath)) !== policyVersion) return;
  const wiring = await liveWiring(session.git, 'reference-transaction');
  leaveToNextHook(session.cache, policyVersion === absent ? undefined : oidOf(policyVersion), wiring);
}
