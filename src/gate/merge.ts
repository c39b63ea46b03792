import { absent, byPath, type Change, type FileVersion, type GitPath, type Version } from './change.js';
import { Debt } from './debt.js';
import { isExemptVersion } from './exempt.js';
import type { Rules } from './policy.js';

/*
 * A merge starts from what git makes of its parents on its own, with no merge driver of the user's. Three things
 * in it need a review: what `mergeChanges` gives, the debt that `debtThroughMerge` leaves, and an exempt edit
 * that `startOfBlend` uncovers.
 */

/** Each path of git's own result that was in conflict, with what git left there. */
export type Conflicts = ReadonlyMap<GitPath, Version>;

/** What a merge changes: how it differs from git's result, and each conflict, even one that is left as it was. */
export function mergeChanges(differences: Change[], conflicts: Conflicts): Change[] {
  const changes = new Map(differences.map((change) => [change.path, change]));
  for (const [path, version] of conflicts) {
    const { before, after } = changes.get(path) ?? { before: version, after: version };
    changes.set(path, { path, before, after, conflicted: true });
  }
  return [...changes.values()].sort(byPath);
}

/**
 * The debt in a merge is how it differs from the merge that would have come of the same history with every debt
 * taken back: that of each side, and that of the commits where they parted. That a side happens to hold the
 * resulting version proves nothing: an old branch holds every file as it was before its last fix.
 */
export function debtThroughMerge(differences: Change[], undecided: Conflicts): Debt {
  return new Debt(mergeChanges(differences, undecided));
}

/** The earlier conflicts that a side still owes. One that both inherited is settled if either has settled it. */
export function undecidedConflicts(sides: Debt[], forks: Debt[]): GitPath[] {
  const isSettledElsewhere = ({ path, before, after }: Change): boolean =>
    forks.some((fork) => fork.get(path)?.before === before && fork.get(path)?.after === after) &&
    sides.some((side) => !side.get(path));
  return sides
    .flatMap((side) => side.changes())
    .filter((owed) => owed.conflicted && !isSettledElsewhere(owed))
    .map(({ path }) => path);
}

/**
 * One side may have edited a file as exempt prose while the other made it code. Git merges those cleanly, and
 * nobody has read the edit. So such a file starts from the side where it is code. `sources` are the sides' files.
 */
export function startOfBlend(sources: FileVersion[], rules: Rules): Version | undefined {
  const present = sources.filter(({ version }) => version !== absent);
  const asCode = present.filter(({ path, version }) => !isExemptVersion(path, version, rules));
  return asCode.length < present.length ? (asCode[0]?.version ?? absent) : undefined;
}
