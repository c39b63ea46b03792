import { absent, type Change, type GitPath } from '../gate/change.js';
import { boundaryOf } from '../git/commits.js';
import { diffTrees } from '../git/diff.js';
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
export async function formerNames(session: Session, footing: Footing, changes: Change[]): Promise<Names> {
  const { git, dossier, trust, layout } = session;
  const names = new Map(changes.map(({ path }) => [path, new Set([path])]));
  for (const known of names.values()) {
    for (const name of known) {
      for (const { renamedFrom } of dossier.recentSteps(name)) if (renamedFrom) known.add(renamedFrom.path);
    }
  }

  const forks = boundaryOf(await trust.outside(footing.upstream)).slice(0, mostForks);
  const bases = [...new Set([...recentBases(layout), ...forks])].filter(
    (oid) => !footing.upstream.includes(oid),
  );
  const existing = changes.filter(({ before }) => before !== absent).map(({ path }) => path);
  const explained = new Set<string>();
  for (const tree of existing.length > 0
    ? await Promise.all(bases.map((oid) => git.info(`${oid}^{tree}`)))
    : []) {
    if (!tree || explained.size === mostComparisons) continue;
    // Finding renames is costly, so first see that the base lacks a file, and one that the last did not.
    const versions = await Promise.all(existing.map((path) => versionAt(git, tree.oid, path)));
    const lacking = existing.filter((_, index) => versions[index] === absent).join('\0');
    if (!lacking || explained.has(lacking)) continue;
    explained.add(lacking);
    for (const { path, renamedFrom } of await diffTrees(git, tree.oid, footing.tree, { renames: true })) {
      if (renamedFrom) names.get(path)?.add(renamedFrom.path);
    }
  }
  return new Map([...names].map(([path, known]) => [path, [...known]]));
}
