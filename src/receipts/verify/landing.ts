import { decideWork } from '../../check/decide.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import { unsatisfied } from '../../gate/decision.js';
import { needsPerson } from '../../gate/policy.js';
import { diffTrees } from '../../git/diff.js';
import { automaticMerge } from '../../git/merge.js';

/**
 * What merging a covered range into BASE would do that is not covered. There are two ways. A branch cut
 * before a key was listed and then revoked can list it again. And git carries an exempt edit into a
 * file that the other side has made code. A conflict is left for the commit that resolves it.
 */
export async function uncoveredOnLanding(
  session: Session,
  target: string,
  head: string,
): Promise<FileStatus[]> {
  const { git, history } = session;
  const merged = await automaticMerge(git, [target, head]);
  const uncovered = async (base: CommitBase, counts: (change: Change) => boolean): Promise<FileStatus[]> => {
    const changes = await diffTrees(git, base.tree, merged.tree);
    const clean = changes.filter((change) => counts(change) && !merged.conflicted.includes(change.path));
    return unsatisfied((await decideWork(session, { base, changes: clean })).files);
  };
  const onBase = await history.baseOf([target]);
  const { rules } = onBase.policy;
  return [
    ...(await uncovered(onBase, ({ path }) => needsPerson(path, rules))),
    ...(await uncovered(await history.baseOf([target, head]), ({ path }) => !needsPerson(path, rules))),
  ];
}
