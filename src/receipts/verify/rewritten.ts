import type { Session } from '../../check/session.js';
import { absent, type Change, type GitPath, isRegularFile, oidOf, type Version } from '../../gate/change.js';
import type { Debt } from '../../gate/debt.js';
import { listCommits } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { type FileMerge, mergeFiles } from '../../git/merge.js';
import type { CoveredEntry } from '../format/receipt.js';

// What a replay needs once the server has squashed or rebased a branch, and the branch is gone.

const mostBaseCommits = 500;
const mostVersions = 8;

export interface Rename {
  from: GitPath;
  to: GitPath;
  /** The last commit that has the old name. */
  parent: string;
}

/** What BASE renamed lately, the newest first. A receipt knows a file by the name that it had then. */
export async function recentRenames(git: Git, base: string): Promise<Rename[]> {
  const commits = await listCommits(git, [base], [], ['--first-parent', `--max-count=${mostBaseCommits}`]);
  const pairs = commits.flatMap(({ oid, parents }) => (parents[0] ? { oid, parents: [parents[0]] } : []));
  return (await diffCommits(git, pairs, { renames: true })).flatMap((changes, index) =>
    changes.flatMap(({ path, renamedFrom }) =>
      renamedFrom ? { from: renamedFrom.path, to: path, parent: pairs[index]?.parents[0] as string } : [],
    ),
  );
}

/** The renames that lead to any of these paths. */
export function renamesBehind(paths: Iterable<GitPath>, renames: Rename[]): Rename[] {
  const names = new Set(paths);
  return renames.filter(({ from, to }) => names.has(to) && names.add(from));
}

export interface Rewritten {
  debt: Debt;
  /** What the range's commits did, the newest first. */
  changes: Change[];
  entries: CoveredEntry[];
  renames: Rename[];
}

/**
 * A replay merges the reviewed version, whose blob went with the branch. Running the merge backwards,
 * from the rebased version, makes that blob again. This proves nothing: it only leaves objects in the
 * session's store, where one that has the id in a receipt is the very content that was reviewed.
 * `clone` is asked what exists, so that a partial clone downloads it.
 */
export async function recoverBlobs({ git }: Session, clone: Git, rewritten: Rewritten): Promise<void> {
  const { debt, changes, entries, renames } = rewritten;
  const exists = async (version: Version): Promise<boolean> =>
    isRegularFile(version) && (await clone.info(oidOf(version)))?.type === 'blob';
  const existing = async (versions: Version[]): Promise<Version[]> => {
    const distinct = [...new Set(versions)];
    const found = await Promise.all(distinct.map(exists));
    return distinct.filter((_, index) => found[index]);
  };
  const merges: FileMerge[] = [];
  for (const { path, before, after } of debt.changes()) {
    const names = new Set([path, ...renamesBehind([path], renames).map(({ from }) => from)]);
    const known = entries.filter((entry) => names.has(entry.path));
    if (known.length === 0) continue;
    const origins = known.flatMap(({ renamedFrom }) => renamedFrom ?? []);
    const moved = origins.flatMap((origin) => debt.get(origin.path)?.before ?? []);
    const inRange = changes.filter((change) => change.path === path).slice(0, mostVersions);
    const [bases, starts, results] = await Promise.all([
      existing(before === absent ? moved : [before]),
      existing([...known.map((entry) => entry.before), ...origins.map(({ version }) => version)]),
      existing([after, ...inRange.map((change) => change.after)]),
    ]);
    for (const base of bases) {
      for (const ours of starts) for (const theirs of results) merges.push({ path, base, ours, theirs });
    }
  }
  await mergeFiles(git, merges);
}
