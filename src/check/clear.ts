import { absent, oidOf } from '../gate/change.js';
import { policyPath } from '../gate/policy.js';
import { versionAt } from '../git/trees.js';
import { leaveClearance, leavePass, leaveToNextHook } from '../state/clearances.js';
import { liveWiring } from '../wiring/live.js';
import type { Assessment } from './assess.js';
import type { Decision } from './decide.js';
import { decideCommit } from './decide.js';
import type { CommitBase } from './history/commit-base.js';
import type { Session } from './session.js';
import { workInSnapshot } from './work.js';

/** After a review, judges the commits that are likely to follow, so that their hooks start no Node. */
export async function clearLikelyCommits(session: Session, { snapshot, base }: Assessment): Promise<void> {
  await noteCheckpoints(session, base);
  if (!snapshot || base.policy.rules.match === 'exact') return;
  const parts = new Map(
    (['staged', 'tracked', 'worktree'] as const).map((part) => [snapshot[part].tree, part]),
  );
  for (const [tree, part] of parts) {
    // A commit that cannot be decided gets no clearance, and its hook says why.
    const work = await workInSnapshot(session, base, snapshot, part);
    const decision = await decideCommit(session, work).catch(() => undefined);
    if (decision) remember(session, decision, tree);
  }
}

/** Leaves a mark for the launchers, if the commit passes. An exact match has to be checked at every commit. */
export function remember({ cache }: Session, { base, refused }: Decision, tree: string): void {
  if (refused.length > 0) return;
  (base.policy.rules.match === 'exact' ? leavePass : leaveClearance)(cache, { tree, parents: base.parents });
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
