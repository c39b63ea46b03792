import type { Decision } from '../check/decide.js';
import { decideCommit } from '../check/decide.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { changesOn } from '../check/history/commit-base.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, type Change } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { factsAbout } from '../gate/evidence.js';
import { readCommit } from '../git/commits.js';
import { versionAt } from '../git/trees.js';
import { leavePass } from '../state/clearances.js';

/** `pre-commit` cannot see `--amend`, so it judges the tree against HEAD's parents too, and tells the next hook. */
export async function clearAmend(
  session: Session,
  { base, refused }: Decision,
  tree: string,
): Promise<boolean> {
  const [head, merging] = base.parents;
  if (!head || merging) return false;
  const { git, history, cache } = session;
  const { parents, authorDate } = await readCommit(git, head);
  // An amend keeps the author's date unless it is told otherwise, so this can only spare us work.
  const isLikely = session.env.GIT_AUTHOR_DATE === `@${authorDate}`;
  if (!isLikely && refused.length === 0) return false;
  const trees = await Promise.all(parents.map((oid) => git.info(`${oid}^{tree}`)));
  // A shallow or treeless clone may end here.
  if (!trees.every(Boolean)) return false;
  // Most refusals end before they need it.
  let amended: Promise<CommitBase> | undefined;
  const amendedBase = (): Promise<CommitBase> => {
    amended ??= history.baseOf(parents);
    return amended;
  };
  const isCovered = async (changes: Change[]): Promise<boolean> =>
    (await decideCommit(session, { base: await amendedBase(), changes })).refused.length === 0;

  // HEAD may be huge, so first see whether an amend would help with what was refused.
  if (parents.length < 2) {
    const changes = await asAmend(session, trees[0]?.oid ?? git.emptyTree, refused);
    const isHopeful = (change: Change): boolean =>
      hasStepsTo(session, change) || (isLikely && change.before !== absent);
    if (!changes?.every(isHopeful) || !(await isCovered(changes))) return false;
  }
  if (!(await isCovered(await changesOn(git, await amendedBase(), tree)))) return false;
  leavePass(cache, { tree, parents });
  return true;
}

/** These changes as they would start from HEAD's parent. Nothing, if one would be the very same change. */
async function asAmend(
  { git }: Session,
  parentTree: string,
  refused: FileStatus[],
): Promise<Change[] | undefined> {
  const changes: Change[] = [];
  for (const { change, committed } of refused) {
    const before = await versionAt(git, parentTree, change.path);
    if (before === committed) return undefined;
    if (before !== change.after) changes.push({ path: change.path, before, after: change.after });
  }
  return changes;
}

/** Without one, only a replay could cover it. */
function hasStepsTo({ loader }: Session, change: Change): boolean {
  return factsAbout(afterOf(change), loader.evidenceAbout([afterOf(change)])).steps.length > 0;
}
