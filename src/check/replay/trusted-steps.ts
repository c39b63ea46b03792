import { absent, type Change, type GitPath } from '../../gate/change.js';
import type { Step } from '../../gate/record.js';
import { listCommits, readCommit } from '../../git/commits.js';
import type { TreeChange } from '../../git/diff.js';
import { versionAt } from '../../git/trees.js';
import type { CommitBase } from '../history/commit-base.js';
import { changesBy } from '../history/others-work.js';
import type { Sources } from '../sources.js';
import type { Names } from './former-names.js';

/** What trusted commits outside the parents' history did to these files: others' work, being moved. */
export async function deriveTrusted(
  session: Sources,
  base: CommitBase,
  { changes, names }: { changes: Change[]; names: Names },
): Promise<Step[]> {
  const { git, trust } = session;
  const others = await trust.outside(base.upstream);
  const paths = [...new Set<GitPath>(changes.flatMap(({ path }) => names.get(path) ?? [path]))];
  const made = await others.changesTo(paths);
  const mayRename =
    changes.some(({ before }) => before === absent) && changes.some(({ after }) => after === absent);
  const adding = mayRename ? made.filter(({ before }) => before === absent).map(({ commit }) => commit) : [];
  const renames = await changesBy(
    git,
    [...new Map(adding.map((commit) => [JSON.stringify(commit), commit])).values()],
    { paths, renames: true },
  );
  const steps = [...renames.filter(({ renamedFrom }) => renamedFrom), ...made].map((change) =>
    trustedStep(change.commit.oid, change),
  );

  // A merge of the same parents resolved the same conflicts.
  const commits = base.parents.length > 1 ? await others.commits() : [];
  const twins = commits.filter(({ parents }) => parents.join() === base.parents.join());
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
  session: Sources,
  base: CommitBase,
  commits: string[],
): Promise<Set<string>> {
  const { git, trust } = session;
  if (trust.isFixed) return new Set(commits);
  if (commits.length === 0) return new Set();
  const met = await (await trust.outside(base.upstream)).met();
  const doubtful = commits.filter((oid) => !met.has(oid));
  const outside = new Set((await listCommits(git, doubtful, base.parents)).map(({ oid }) => oid));
  const inside = new Set<string>();
  for (const oid of doubtful) {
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
