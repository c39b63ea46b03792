import { judgeCommit } from '../../check/commit.js';
import type { Footing } from '../../check/footing.js';
import { type Item, unsatisfied } from '../../check/item.js';
import type { Session } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import { needsPerson } from '../../gate/policy.js';
import { diffTrees } from '../../git/diff.js';
import { automaticMerge } from '../../git/merge.js';

/**
 * What merging a covered range into BASE would do that is not covered. There are two ways. A branch cut
 * before a key was listed and then revoked can list it again. And git carries an exempt edit into a
 * file that the other side has made code. A conflict is left for the commit that resolves it.
 */
export async function uncoveredOnLanding(session: Session, base: string, head: string): Promise<Item[]> {
  const { git, history } = session;
  const merged = await automaticMerge(git, [base, head]);
  const uncovered = async (footing: Footing, counts: (change: Change) => boolean): Promise<Item[]> => {
    const changes = await diffTrees(git, footing.tree, merged.tree);
    const clean = changes.filter((change) => counts(change) && !merged.conflicted.includes(change.path));
    return unsatisfied(await judgeCommit(session, footing, clean));
  };
  const onBase = await history.footing([base]);
  const { rules } = onBase.policy;
  return [
    ...(await uncovered(onBase, ({ path }) => needsPerson(path, rules))),
    ...(await uncovered(await history.footing([base, head]), ({ path }) => !needsPerson(path, rules))),
  ];
}
