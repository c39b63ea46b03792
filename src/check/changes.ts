import { byPath, type Change } from '../gate/change.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import type { MergeResult } from '../git/merge.js';
import { versionAt } from '../git/trees.js';

/** What a commit of this tree would change. For a merge, that includes each path that was in conflict. */
export async function changesOn(git: Git, start: MergeResult, tree: string): Promise<Change[]> {
  const changes = new Map<string, Change>(
    (await diffTrees(git, start.tree, tree)).map((change) => [change.path, change]),
  );
  for (const path of start.conflicted) {
    const before = await versionAt(git, start.tree, path);
    changes.set(path, { path, before, after: changes.get(path)?.after ?? before, conflicted: true });
  }
  return [...changes.values()].sort(byPath);
}
