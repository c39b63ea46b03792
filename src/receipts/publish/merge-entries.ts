import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import { absent, afterOf, type Change } from '../../gate/change.js';
import { listCommits, readCommit } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import { fields } from '../../git/run.js';
import { versionAt } from '../../git/trees.js';
import { type Entry, toStep } from '../format/receipt.js';
import type { Drafted } from './entries.js';
import type { Subject } from './findings.js';
import { reviewedRoutes, toEntry } from './reviewed-route.js';

const mostMerges = 8;

/**
 * When a branch that has merged its base is squashed, the squash starts from the base's version of
 * each file, and the merge is gone. So for each file that both sides changed, this states the step
 * from one side's version to the merged one, if the other side's work and any resolution were reviewed.
 */
export async function mergeEntries(session: Session, tip: string, upstream: string[]): Promise<Drafted> {
  const { git, history } = session;
  const options = ['--min-parents=2', '--max-parents=2', `--max-count=${mostMerges}`];
  const steps: Across[] = [];
  // The oldest first: the work that a merge brings along may have come through the one before it.
  for (const { oid, parents } of (await listCommits(git, [tip], upstream, options)).reverse()) {
    const bases = await git.run(['merge-base', '--all', ...parents], { allow: [1] });
    const [fork, otherFork] = fields(bases.stdout, '\n');
    if (!fork || otherFork) continue;
    const [base, { tree }] = await Promise.all([history.baseOf(parents), readCommit(git, oid)]);
    const [ours = [], theirs = []] = await Promise.all(parents.map((parent) => diffTrees(git, fork, parent)));
    const theirsByPath = new Map(theirs.map((change) => [change.path, change]));
    for (const one of ours) {
      const other = theirsByPath.get(one.path);
      if (other) steps.push(...(await stepsAcross(session, base, tree, [one, other])));
    }
  }
  return { entries: steps.map(({ entry }) => entry), subjects: steps.map(({ subject }) => subject) };
}

interface Across {
  entry: Entry;
  subject: Subject;
}

async function stepsAcross(
  session: Session,
  base: CommitBase,
  tree: string,
  [ours, theirs]: [Change, Change],
): Promise<Across[]> {
  const { path } = ours;
  const [automatic, merged] = await Promise.all([
    versionAt(session.git, base.tree, path),
    versionAt(session.git, tree, path),
  ]);
  // Where a side lacks the file, git may have brought in the content of another.
  if ([ours.before, ours.after, theirs.after, merged].includes(absent)) return [];
  const conflicted = base.conflicted.includes(path);
  const resolutions =
    conflicted || merged !== automatic
      ? await reviewedRoutes(session, base, { path, before: automatic, after: merged, conflicted })
      : undefined;
  if (resolutions?.length === 0) return [];

  const across = async (onto: Change, brought: Change): Promise<Across[]> => {
    if (onto.after === merged) return [];
    const change = { path, before: onto.after, after: merged };
    const entries = (await reviewedRoutes(session, base, brought)).flatMap(({ reviewer, route }) => {
      const resolution = resolutions ? resolutions.find((one) => one.reviewer === reviewer)?.route : [];
      return resolution ? { ...toEntry(change, [...route, ...resolution]), replayed: true } : [];
    });
    session.loader.addDerived(entries.map(toStep));
    return entries.map((entry) => ({ entry, subject: { ...change, sources: [afterOf(brought)] } }));
  };
  return [...(await across(ours, theirs)), ...(await across(theirs, ours))];
}
