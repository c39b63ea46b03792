import { changesOn } from '../check/changes.js';
import { judgeCommit } from '../check/commit.js';
import type { Footing } from '../check/footing.js';
import { type Item, unsatisfied } from '../check/item.js';
import type { Session } from '../check/session.js';
import { readCommit } from '../git/commits.js';
import { versionAt } from '../git/trees.js';
import { leavePass } from '../state/clearances.js';

/** `pre-commit` cannot see `--amend`, so it judges the tree against HEAD's parents too, and tells the next hook. */
export async function clearAmend(
  session: Session,
  footing: Footing,
  tree: string,
  items: Item[],
): Promise<boolean> {
  const [head, merging] = footing.parents;
  if (!head || merging) return false;
  const { git, history, cache } = session;
  const { parents } = await readCommit(git, head);
  // A shallow or treeless clone may end here.
  if (!(await Promise.all(parents.map((oid) => git.info(`${oid}^{tree}`)))).every(Boolean)) return false;
  if (!(await couldAmendHelp(session, parents, unsatisfied(items)))) return false;

  const amended = await history.footing(parents);
  const verdicts = await judgeCommit(session, amended, await changesOn(git, amended, tree));
  const isCovered = unsatisfied(verdicts).length === 0;
  if (isCovered) leavePass(cache, { tree, parents });
  return isCovered;
}

/** A path that HEAD did not touch is the same change either way. Most refusals end here. */
async function couldAmendHelp({ git }: Session, parents: string[], open: Item[]): Promise<boolean> {
  const [parent, other] = parents;
  if (other) return true;
  const tree = parent ? (await readCommit(git, parent)).tree : git.emptyTree;
  for (const { change, committed } of open)
    if ((await versionAt(git, tree, change.path)) === committed) return false;
  return true;
}
