import { byPath, type Change } from '../gate/change.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { versionAt } from '../git/trees.js';
import type { Footing } from './footing.js';

/** What a commit of this tree would change. For a merge, that includes each path that was in conflict. */
export async function changesOn(git: Git, footing: Footing, tree: string): Promise<Change[]> {
  const changes = new Map<string, Change>(
    (await diffTrees(git, footing.tree, tree)).map((change) => [change.path, change]),
  );
  for (const path of footing.conflicted) {
    const before = await versionAt(git, footing.tree, path);
    changes.set(path, { path, before, after: changes.get(path)?.after ?? before, conflicted: true });
  }
  return [...changes.values()].sort(byPath);
}
