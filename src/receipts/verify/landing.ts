import { judgeCommit } from '../../check/commit.js';
import { type Item, unsatisfied } from '../../check/item.js';
import type { Session } from '../../check/session.js';
import { absent, type Change, type GitPath, type Version } from '../../gate/change.js';
import { isExemptVersion } from '../../gate/exempt.js';
import { needsPerson, type Rules } from '../../gate/policy.js';
import { readCommit } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { automaticMerge } from '../../git/merge.js';
import { versionAt } from '../../git/trees.js';

export interface Landing {
  base: string;
  head: string;
  /** The commits of BASE that the range is built on. */
  forks: string[];
  /** What the range's commits did. */
  changes: Change[];
}

/**
 * What merging a covered range would do to BASE that is not covered. There are two ways. A branch cut
 * before a key was listed and then revoked can list it again. And git carries an exempt edit into a
 * file that the other side has made code. A conflict is left for the commit that resolves it.
 */
export async function uncoveredOnLanding(session: Session, landing: Landing): Promise<Item[]> {
  const { git, history } = session;
  const { base, head, forks, changes } = landing;
  const [footing, merged] = await Promise.all([history.footing([base]), automaticMerge(git, [base, head])]);
  const { rules } = footing.policy;
  const mayCarry = await losesExemption(git, rules, changes, merged.tree);
  const trees = await Promise.all([base, ...forks].map(async (oid) => (await readCommit(git, oid)).tree));
  const wasAlwaysCode = async (path: GitPath): Promise<boolean> => {
    const versions = await Promise.all(trees.map((tree) => versionAt(git, tree, path)));
    return versions.every((version) => version !== absent && !isExemptVersion(path, version, rules));
  };
  const doubtful: Change[] = [];
  for (const change of await diffTrees(git, footing.tree, merged.tree)) {
    const { path } = change;
    if (merged.conflicted.includes(path)) continue;
    if (needsPerson(path, rules) || (mayCarry && !(await wasAlwaysCode(path)))) doubtful.push(change);
  }
  return unsatisfied(await judgeCommit(session, footing, doubtful));
}

/** Whether these changes touch an exempt file that is gone from the tree, or is code there. */
async function losesExemption(git: Git, rules: Rules, changes: Change[], tree: string): Promise<boolean> {
  const isExemptFile = (path: GitPath, version: Version): boolean =>
    version !== absent && isExemptVersion(path, version, rules);
  for (const { path, before, after } of changes) {
    if (!isExemptFile(path, before) && !isExemptFile(path, after)) continue;
    if (!isExemptFile(path, await versionAt(git, tree, path))) return true;
  }
  return false;
}
