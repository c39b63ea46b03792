import type { Change, GitPath, Version } from './change.js';
import { type Evidence, factsAbout } from './evidence.js';
import type { Quorum } from './path-rules.js';

/** A quorum that a change has not met. */
export interface Shortfall extends Quorum {
  /** Those who count for it, and have approved the whole change. */
  approvedBy: string[];
}

/**
 * Whether enough people have approved a change. Each step's `coveredBy` has those who signed for all of it, and
 * `able` are the ones who count. The change may be several in a row, each of which had its own quorum.
 */
export function shortfallOf(
  { path, before, after }: Change,
  evidence: Evidence,
  quorum: Quorum,
  able: string[],
): Shortfall | undefined {
  const approversTo = (end: Version): Map<Version, string[]> => {
    const byStart = new Map<Version, string[]>();
    for (const person of able) {
      const versions = new Set([end]);
      for (const version of versions) {
        byStart.set(version, [...(byStart.get(version) ?? []), person]);
        for (const { from, coveredBy } of factsAbout({ path, version }, evidence).steps)
          if (coveredBy?.includes(person)) versions.add(from);
      }
    }
    return byStart;
  };
  const ends = new Set([after]);
  for (const end of ends) {
    if (end === before) return undefined;
    for (const [start, people] of approversTo(end)) if (people.length >= quorum.approvals) ends.add(start);
  }
  return { ...quorum, approvedBy: approversTo(after).get(before) ?? [] };
}

export interface Landing {
  /** From where a branch parted to its tip. */
  own: Change[];
  /** From its target to their merge. */
  onTarget: Change[];
  conflicted: GitPath[];
  hasOneFork: boolean;
}

/**
 * What there is to approve of a branch: its own change to each file, as a pull request shows it. Where that does
 * not tell what a merge will do, the merge counts. It may carry an edit into a file that the target has moved
 * under a rule, and a branch that has parted twice can undo what only one of the forks had.
 */
export function changesOfLanding({ own, onTarget, conflicted, hasOneFork }: Landing): Change[] {
  const owns = new Map(own.map((change) => [change.path, change]));
  return [
    ...onTarget
      .filter(({ path }) => !conflicted.includes(path))
      .map((change) => (hasOneFork && owns.get(change.path)) || change),
    ...conflicted.flatMap((path) => owns.get(path) ?? []),
  ];
}
