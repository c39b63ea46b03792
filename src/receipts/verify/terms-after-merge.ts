import { judgeCommit } from '../../check/commit.js';
import { type Item, unsatisfied } from '../../check/item.js';
import type { Session } from '../../check/session.js';
import { needsPerson } from '../../gate/policy.js';
import { diffTrees } from '../../git/diff.js';
import { automaticMerge } from '../../git/merge.js';

/**
 * What merging the range would do to BASE's policy and signers, if that is not covered. A branch cut
 * before a key was listed and then revoked can list it again, and on that branch the change looks like
 * BASE's own. A conflict is left for the commit that resolves it.
 */
export async function termsAfterMerge(session: Session, base: string, head: string): Promise<Item[]> {
  const { git, history } = session;
  const [footing, merged] = await Promise.all([history.footing([base]), automaticMerge(git, [base, head])]);
  const changes = (await diffTrees(git, footing.tree, merged.tree)).filter(
    ({ path }) => needsPerson(path, footing.policy.rules) && !merged.conflicted.includes(path),
  );
  return unsatisfied(await judgeCommit(session, footing, changes));
}
