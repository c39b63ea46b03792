import { absent, type Change, type GitPath } from '../gate/change.js';
import { boundaryOf, type CommitNode } from '../git/commits.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { versionAt } from '../git/trees.js';
import { recentBases } from '../state/bases.js';
import type { Footing } from './footing.js';
import type { Session } from './session.js';

/** For each path, all the names that the file is known by, its own first. */
export type Names = ReadonlyMap<GitPath, GitPath[]>;

const mostForks = 16;
const mostComparisons = 4;

/**
 * Work may have been reviewed, or made by others, while the file had another name. That name is in
 * a review of the rename, or in a commit that the work was based on.
 */
export async function formerNames(
  session: Session,
  footing: Footing,
  changes: Change[],
  theirs: CommitNode[],
): Promise<Names> {
  const names = new Map(changes.map(({ path }) => [path, new Set([path])]));
  for (const known of names.values()) {
    for (const name of known) {
      for (const { renamedFrom } of session.dossier.recentSteps(name)) {
        if (renamedFrom) known.add(renamedFrom.path);
      }
    }
  }
  const bases = new Set([...recentBases(session.layout), ...boundaryOf(theirs).slice(0, mostForks)]);
  const earlier = [...bases].filter((oid) => !footing.upstream.includes(oid));
  const existing = changes.filter(({ before }) => before !== absent).map(({ path }) => path);
  for (const tree of await treesLacking(session.git, earlier, existing)) {
    for (const { path, renamedFrom } of await diffTrees(session.git, tree, footing.tree, { renames: true })) {
      if (renamedFrom) names.get(path)?.add(renamedFrom.path);
    }
  }
  return new Map([...names].map(([path, known]) => [path, [...known]]));
}

/** Finding renames is costly, so it is done only against a few trees, each of which lacks other files. */
async function treesLacking(git: Git, commits: string[], paths: GitPath[]): Promise<string[]> {
  const byLack = new Map<string, string>();
  for (const commit of commits) {
    const tree = paths.length > 0 && byLack.size < mostComparisons && (await git.info(`${commit}^{tree}`));
    if (!tree) continue;
    const versions = await Promise.all(paths.map((path) => versionAt(git, tree.oid, path)));
    const lack = paths.filter((_, index) => versions[index] === absent).join('\0');
    if (lack && !byLack.has(lack)) byLack.set(lack, tree.oid);
  }
  return [...byLack.values()];
}
