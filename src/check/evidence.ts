import type { Change, FileVersion } from '../gate/change.js';
import { afterOf, beforeOf, hasBlob, oidOf } from '../gate/change.js';
import type { Evidence } from '../gate/evidence.js';
import { trustedCommitsIn, withoutCommits } from '../gate/evidence.js';
import { changeKey, needsMarks } from '../gate/following.js';
import type { Step } from '../gate/record.js';
import type { JudgedChange } from '../gate/verdict.js';
import { judge, routeOf } from '../gate/verdict.js';
import { mapLimited } from '../platform/map-limited.js';
import { marksOfChange } from './findings.js';
import type { CommitBase } from './history/commit-base.js';
import { unusableCommits } from './replay/trusted-steps.js';
import type { Sources } from './sources.js';

const mostTried = 12;

/** The evidence on these changes that holds for a commit on this base. */
export async function evidenceOn(session: Sources, base: CommitBase, changes: Change[]): Promise<Evidence> {
  const evidence = session.loader.evidenceFor(changes);
  const spent = await unusableCommits(session, base, trustedCommitsIn(evidence));
  const usable = spent.size === 0 ? evidence : withoutCommits(evidence, spent);
  const marks = await mapLimited(
    changes.filter((change) => needsMarks(change, usable)),
    async (change) =>
      [changeKey(change), await marksOfChange(session.git, beforeOf(change), afterOf(change))] as const,
  );
  return { ...usable, marks: new Map(marks) };
}

/** The latest versions that a route leads to from this one, replays that were derived here included. */
export async function reachedFrom(
  session: Sources,
  base: CommitBase,
  { path, version: before }: FileVersion,
): Promise<(JudgedChange & { route: Step[] })[]> {
  const { loader, git } = session;
  const steps = [
    ...loader.assumedSteps(path),
    ...loader.derivedSteps(path).filter(({ kind }) => kind === 'replay'),
    ...loader.recentSteps(path),
  ];
  if (!steps.some(({ from }) => from === before)) return [];
  const targets = [...new Set(steps.map(({ to }) => to))].filter((after) => after !== before);
  const changes = targets.slice(0, mostTried).map((after) => ({ path, before, after }));
  const evidence = await evidenceOn(session, base, changes);
  const blobs = await Promise.all(changes.map(({ after }) => !hasBlob(after) || git.info(oidOf(after))));
  const { rules } = base.policy;
  return changes.flatMap((change, index) => {
    const route = blobs[index] && routeOf(change, evidence, rules);
    return route ? { change, route, verdict: judge(change, evidence, rules) } : [];
  });
}
