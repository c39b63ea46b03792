import { absent, type Change, type GitPath } from '../gate/change.js';
import { boundaryOf, type CommitNode } from '../git/commits.js';
import { diffTrees } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { hasPath } from '../git/trees.js';
import { recentBases } from '../state/bases.js';
import type { Footing } from './footing.js';
import type { Session } from './session.js';

/** For each path, all the names that the file is known by, its own first. */
export type Names = ReadonlyMap<GitPath, GitPath[]>;

const mostForks = 16;
const mostComparisons = 4;
const mostLookUps = 10_000;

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
  const lacks = commits.slice(0, Math.ceil(mostLookUps / paths.length)).map(async (commit) => {
    const tree = paths.length > 0 && (await git.info(`${commit}^{tree}`));
    if (!tree) return [];
    const isThere = await Promise.all(paths.map((path) => hasPath(git, commit, path)));
    return isThere.every(Boolean) ? [] : [[isThere.join(), tree.oid] as const];
  });
  // Of the trees that lack the same files, the newest stands.
  return [...new Map((await Promise.all(lacks)).flat().reverse()).values()].slice(-mostComparisons);
}
