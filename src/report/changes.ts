import type { Assessment } from '../check/assess.js';
import { loadContent } from '../check/load-content.js';
import { byPath } from '../gate/change.js';
import { diffTrees, type TreeChange } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { editTree } from '../git/trees.js';

/** How the worktree differs from the base, and whatever else the gate has to say something about. */
export async function changesSince(
  git: Git,
  assessment: Assessment,
  since = git.emptyTree,
): Promise<TreeChange[]> {
  const { items, setAside, snapshot, base } = assessment;
  await loadContent(git, assessment, items);
  const { tree } = await editTree(
    git,
    snapshot?.worktree.tree ?? base.tree,
    setAside.map(({ change }) => [change.path, change.before]),
  );
  const net = await diffTrees(git, since, tree, { renames: true });
  // Debt may lie under the base, and an uncommitted edit may undo a commit.
  const changes = new Map(
    [...items.map(({ change }) => change), ...net].map((change) => [change.path, change]),
  );
  return [...changes.values()].sort(byPath);
}
