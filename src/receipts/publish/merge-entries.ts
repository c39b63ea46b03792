import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import { absent, type Change } from '../../gate/change.js';
import { listCommits, readCommit } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import { fields } from '../../git/run.js';
import { versionAt } from '../../git/trees.js';
import { type Entry, toStep } from '../format/receipt.js';
import { type ReviewedRoute, reviewedRoute, toEntry } from './reviewed-route.js';

const mostMerges = 8;

/**
 * When a branch that has merged its base is squashed, the squash starts from the base's version of
 * each file, and the merge is gone. So for each file that both sides changed, this states the step
 * from one side's version to the merged one, if the other side's work and any resolution were reviewed.
 */
export async function mergeEntries(session: Session, tip: string, upstream: string[]): Promise<Entry[]> {
  const { git, history } = session;
  const options = ['--min-parents=2', '--max-parents=2', `--max-count=${mostMerges}`];
  const entries: Entry[] = [];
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
      if (other) entries.push(...(await stepsAcross(session, base, tree, [one, other])));
    }
  }
  return entries;
}

async function stepsAcross(
  session: Session,
  base: CommitBase,
  tree: string,
  [ours, theirs]: [Change, Change],
): Promise<Entry[]> {
  const { path } = ours;
  const { rules } = base.policy;
  const [automatic, merged] = await Promise.all([
    versionAt(session.git, base.tree, path),
    versionAt(session.git, tree, path),
  ]);
  // Where a side lacks the file, git may have brought in the content of another.
  if ([ours.before, ours.after, theirs.after, merged].includes(absent)) return [];
  const conflicted = base.conflicted.includes(path);
  const resolution: ReviewedRoute | undefined =
    conflicted || merged !== automatic
      ? reviewedRoute(session, { path, before: automatic, after: merged, conflicted }, rules)
      : { steps: [], findings: [] };
  if (!resolution) return [];

  const across = (onto: Change, brought: Change): Entry[] => {
    const work = reviewedRoute(session, brought, rules);
    if (!work || onto.after === merged) return [];
    const route = {
      steps: [...work.steps, ...resolution.steps],
      findings: [...work.findings, ...resolution.findings],
    };
    const entry = { ...toEntry({ path, before: onto.after, after: merged }, route), replayed: true };
    session.loader.addDerived([toStep(entry)]);
    return [entry];
  };
  return [...across(ours, theirs), ...across(theirs, ours)];
}
