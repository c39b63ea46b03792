import { absent, type Change, type GitPath } from '../../gate/change.js';
import type { Step } from '../../gate/record.js';
import { type CommitNode, listCommits, readCommit, withTrees } from '../../git/commits.js';
import { diffCommits, type TreeChange } from '../../git/diff.js';
import { isNotDownloaded } from '../../git/run.js';
import { versionAt } from '../../git/trees.js';
import type { CommitBase } from '../history/commit-base.js';
import type { Session } from '../session.js';
import type { Names } from './former-names.js';

/** What trusted commits outside the parents' history did to these files: others' work, being moved. */
export async function deriveTrusted(
  session: Session,
  base: CommitBase,
  { changes, names, commits }: { changes: Change[]; names: Names; commits: CommitNode[] },
): Promise<Step[]> {
  const { git } = session;
  const paths = new Set<GitPath>(changes.flatMap(({ path }) => names.get(path) ?? [path]));
  const allPairs = commits.flatMap(({ oid, parents }) =>
    parents.length === 0 ? [{ oid, parents }] : parents.map((parent) => ({ oid, parents: [parent] })),
  );
  const mayRename =
    changes.some(({ before }) => before === absent) && changes.some(({ after }) => after === absent);
  const stepsOf = async (pairs: CommitNode[]): Promise<Step[]> => {
    const diffs = await diffCommits(git, pairs, { paths: [...paths], renames: mayRename });
    return pairs.flatMap(({ oid }, index) =>
      (diffs[index] ?? []).filter(({ path }) => paths.has(path)).map((change) => trustedStep(oid, change)),
    );
  };
  const steps = await stepsOf(allPairs).catch(async (error: unknown) => {
    if (!isNotDownloaded(error)) throw error;
    // A treeless clone has the trees of the commits that it has worked with, and those are the ones that matter.
    const whole = await withTrees(
      git,
      allPairs.flatMap(({ oid, parents }) => [oid, ...parents]),
    );
    return stepsOf(
      allPairs.filter(({ oid, parents }) => [oid, ...parents].every((commit) => whole.has(commit))),
    );
  });

  // A merge of the same parents resolved the same conflicts.
  const twins = commits.filter(({ parents }) => parents.length > 1 && parents.join() === base.parents.join());
  for (const { oid } of twins) {
    const { tree } = await readCommit(git, oid);
    for (const { path, before } of changes) {
      steps.push(trustedStep(oid, { path, before, after: await versionAt(git, tree, path) }));
    }
  }
  return steps;
}

/** Which of these commits no step may rest on: the parents have them, or this session trusts no change as such. */
export async function unusableCommits(
  session: Session,
  base: CommitBase,
  commits: string[],
): Promise<Set<string>> {
  const { git, trust } = session;
  if (trust.isFixed) return new Set(commits);
  const outside = new Set((await listCommits(git, commits, base.parents)).map(({ oid }) => oid));
  const inside = new Set<string>();
  for (const oid of commits) {
    // One that git has thrown away is in nobody's history.
    if (!outside.has(oid) && (await git.info(oid))) inside.add(oid);
  }
  return inside;
}

function trustedStep(commit: string, { path, before, after, renamedFrom }: TreeChange): Step {
  return {
    kind: 'trusted',
    path,
    from: before,
    to: after,
    by: 'trusted',
    reviewers: [],
    passes: 'enough',
    renamedFrom,
    commits: [commit],
  };
}
