import type { Change, FileVersion } from '../gate/change.js';
import { absent, afterOf, beforeOf, hasBlob, oidOf } from '../gate/change.js';
import type { Evidence } from '../gate/evidence.js';
import { trustedCommitsIn, withoutCommits, withStepsThat } from '../gate/evidence.js';
import { changeKey, needsMarks } from '../gate/following.js';
import type { Named } from '../gate/path-rules.js';
import { isRenameGrounded } from '../gate/receipts.js';
import type { Step } from '../gate/record.js';
import type { JudgedChange } from '../gate/verdict.js';
import { judge, routeOf } from '../gate/verdict.js';
import { treeOf } from '../git/commits.js';
import { versionAt } from '../git/trees.js';
import { mapLimited } from '../platform/map-limited.js';
import { marksOfChange } from './findings.js';
import type { CommitBase } from './history/commit-base.js';
import { settledVersion } from './history/commit-base.js';
import { unusableCommits } from './replay/trusted-steps.js';
import type { Sources } from './sources.js';

const mostTried = 12;

/** The evidence on these changes that holds for a commit on this base. `following` are the renames that led here. */
export async function evidenceOn(
  session: Sources,
  base: CommitBase,
  changes: Change[],
  following: Step[] = [],
): Promise<Evidence> {
  const evidence = session.loader.evidenceFor(changes);
  const spent = await unusableCommits(session, base, trustedCommitsIn(evidence));
  const unspent = spent.size === 0 ? evidence : withoutCommits(evidence, spent);
  // A clone that trusts its remotes has no doubt about what a file was renamed from.
  const usable = session.trust.isFixed
    ? await withGroundedRenames(session, base, unspent, following)
    : unspent;
  const marks = await mapLimited(
    changes.filter((change) => needsMarks(change, usable)),
    async (change) =>
      [changeKey(change), await marksOfChange(session.git, beforeOf(change), afterOf(change))] as const,
  );
  return { ...usable, marks: new Map(marks) };
}

async function withGroundedRenames(
  session: Sources,
  base: CommitBase,
  evidence: Evidence,
  following: Step[],
): Promise<Evidence> {
  const { git } = session;
  const isGrounded = async (step: Step, { path, version: after }: FileVersion): Promise<boolean> => {
    if (following.includes(step)) return false;
    const settled = await settledVersion(git, base, path);
    if (settled === after) return true;
    const upstream = await mapLimited([...base.upstream], async (oid) =>
      versionAt(git, await treeOf(git, oid), path),
    );
    const origins = [...new Set([settled, ...upstream])].map((before) => ({ path, before, after }));
    const behind = await evidenceOn(session, base, origins, [...following, step]);
    const both = { ...behind, facts: new Map([...evidence.facts, ...behind.facts]) };
    return origins.some((origin) => isRenameGrounded(step, origin, both, base.policy.rules));
  };
  const groundless = new Set<Step>();
  for (const step of [...evidence.facts.values()].flatMap(({ steps }) => steps)) {
    const origin = step.from === absent && step.renamedFrom;
    if (origin && !(await isGrounded(step, origin))) groundless.add(step);
  }
  return groundless.size === 0 ? evidence : withStepsThat(evidence, (step) => !groundless.has(step));
}

/** The latest versions that a route leads to from this one, replays that were derived here included. */
export async function reachedFrom(
  session: Sources,
  base: CommitBase,
  { path, version: before, formerPath }: FileVersion & Named,
): Promise<(JudgedChange & { route: Step[] })[]> {
  const { loader, git } = session;
  const steps = [
    ...loader.assumedSteps(path),
    ...loader.derivedSteps(path).filter(({ kind }) => kind === 'replay'),
    ...loader.recentSteps(path),
  ];
  if (!steps.some(({ from }) => from === before)) return [];
  const targets = [...new Set(steps.map(({ to }) => to))].filter((after) => after !== before);
  const changes = targets.slice(0, mostTried).map((after) => ({ path, before, after, formerPath }));
  const evidence = await evidenceOn(session, base, changes);
  const blobs = await Promise.all(changes.map(({ after }) => !hasBlob(after) || git.info(oidOf(after))));
  const { rules } = base.policy;
  return changes.flatMap((change, index) => {
    const route = blobs[index] && routeOf(change, evidence, rules);
    return route ? { change, route, verdict: judge(change, evidence, rules) } : [];
  });
}
