import type { CommitBase } from '../check/history/commit-base.js';
import { judgeChanges } from '../check/judge-changes.js';
import type { Session } from '../check/session.js';
import type { Version } from '../gate/change.js';
import { inBoth } from '../gate/evidence.js';
import type { ReviewedChange } from '../gate/record.js';
import { isAllReviewed } from '../gate/route.js';
import type { JudgedChange } from '../gate/verdict.js';
import { isSatisfied, routesIn, seenBy } from '../gate/verdict.js';
import { mergeBase, treeOf } from '../git/commits.js';
import { versionAt } from '../git/trees.js';

/**
 * What a resolution brings to one side of a merge is itself and the other side's work. Where that work
 * was reviewed, the resolution starts from this side too, and so stays reviewed through a squash.
 */
export async function withConflictSides(
  session: Session,
  base: CommitBase,
  changes: ReviewedChange[],
): Promise<ReviewedChange[]> {
  const { git } = session;
  const { parents, conflicted } = base;
  if (parents.length !== 2 || !changes.some(({ path }) => conflicted.includes(path))) return changes;
  const fork = await mergeBase(git, parents);
  if (!fork) return changes;
  const trees = await Promise.all([fork, ...parents].map((oid) => treeOf(git, oid)));

  const widened: ReviewedChange[] = [];
  for (const change of changes) {
    const { path, starts } = change;
    if (!conflicted.includes(path)) {
      widened.push(change);
      continue;
    }
    const [before, ours, theirs] = (await Promise.all(trees.map((tree) => versionAt(git, tree, path)))) as [
      Version,
      Version,
      Version,
    ];
    const work = await judgeChanges(
      session,
      base,
      [theirs, ours].map((after) => ({ path, before, after })),
    );
    const sides = [ours, theirs].flatMap((side, index) => {
      const { verdict } = work[index] as JudgedChange;
      const isReviewed = verdict.route && isSatisfied(verdict) && routesIn(verdict).every(isAllReviewed);
      if (!isReviewed || starts.includes(side)) return [];
      return [[side, inBoth(seenBy(verdict), change.buildsOn?.[starts[0] as Version])] as const];
    });
    widened.push({
      ...change,
      starts: [...new Set([...starts, ...sides.map(([side]) => side)])],
      buildsOn: { ...change.buildsOn, ...Object.fromEntries(sides) },
    });
  }
  return widened;
}
