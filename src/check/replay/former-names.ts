import { absent, type Change, type GitPath } from '../../gate/change.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { hasPath } from '../../git/trees.js';
import { notePathsInAll, pathsInAll, recentBases } from '../../state/bases.js';
import type { CommitBase } from '../history/commit-base.js';
import type { Sources } from '../sources.js';

/** For each path, all the names that the file is known by, its own first. */
export type Names = ReadonlyMap<GitPath, GitPath[]>;

const mostComparisons = 4;
const mostLookUps = 10_000;

/**
 * Work may have been reviewed, or made by others, while the file had another name. That name is in
 * a review of the rename, or in a commit that the work was based on.
 */
export async function formerNames(session: Sources, base: CommitBase, changes: Change[]): Promise<Names> {
  const names = new Map(changes.map(({ path }) => [path, new Set([path])]));
  for (const known of names.values()) {
    for (const name of known) {
      for (const { renamedFrom } of session.loader.recentSteps(name)) {
        if (renamedFrom) known.add(renamedFrom.path);
      }
    }
  }
  const isEarlier = (oid: string): boolean => !base.upstream.includes(oid);
  const bases = recentBases(session.layout).filter(isEarlier);
  const forks = (await (await session.trust.outside(base.upstream)).outline()).forks.filter(isEarlier);
  const existing = changes.filter(({ before }) => before !== absent).map(({ path }) => path);
  const lacking = await Promise.all([
    basesLacking(session, bases, existing),
    treesLacking(session.git, forks, existing),
  ]);
  for (const tree of new Set(lacking.flat())) {
    for (const { path, renamedFrom } of await diffTrees(session.git, tree, base.tree, { renames: true })) {
      if (renamedFrom) names.get(path)?.add(renamedFrom.path);
    }
  }
  return new Map([...names].map(([path, known]) => [path, [...known]]));
}

/** A look-up of each file in each base would be a third of a check, so a file that all have is noted. */
async function basesLacking({ git, layout }: Sources, bases: string[], paths: GitPath[]): Promise<string[]> {
  if (bases.length === 0) return [];
  const known = new Set(pathsInAll(layout, bases));
  const unknown = paths.filter((path) => !known.has(path));
  const trees = await treesLacking(git, bases, unknown);
  const lookUps = bases.length * unknown.length;
  if (trees.length === 0 && lookUps > 0 && lookUps <= mostLookUps) {
    notePathsInAll(layout, { bases, paths: [...known, ...unknown] });
  }
  return trees;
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
