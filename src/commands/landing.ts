import type { Assessment } from '../check/assess.js';
import { decideLanding } from '../check/decide.js';
import type { Session } from '../check/session.js';
import { findingsOf } from '../gate/decision.js';
import { mergeBase } from '../git/commits.js';
import { type FindingReport, findingReport } from '../messages/status-report.js';
import { findTrunk } from '../receipts/publish/demand.js';

/** Once the worktree is done with: the findings on others' work that would stop a push to the default branch. */
export async function findingsToLand(session: Session, assessment: Assessment): Promise<FindingReport[]> {
  const { scope, state, snapshot, whole, base } = assessment;
  const head = scope.kind === 'worktree' && state === 'satisfied' && snapshot?.head;
  const trunk = head && (await findTrunk(session.git, 'origin'))?.commit;
  const fork = trunk && trunk !== head && (await mergeBase(session.git, [trunk, head]));
  if (!fork) return [];
  const edited = new Set(whole.map(({ change }) => change.path));
  const { refused } = await decideLanding(session, fork, head);
  return findingsOf(refused.filter(({ change }) => !edited.has(change.path))).map((finding) =>
    findingReport(finding, base.policy.rules),
  );
}
