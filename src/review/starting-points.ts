import { findingsOn } from '../check/findings.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { evidenceOn } from '../check/judge-changes.js';
import { formerNames } from '../check/replay/former-names.js';
import { deriveReplays } from '../check/replay/replays.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, beforeOf, type FileVersion, hasBlob, oidOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { isExemptVersion } from '../gate/exempt.js';
import type { Finding } from '../gate/finding.js';
import { blocks } from '../gate/finding.js';
import { isAllReviewed, passesOf } from '../gate/route.js';
import { routeOf } from '../gate/verdict.js';
import type { Origin } from './renames.js';
import { startOf } from './renames.js';

export interface StartingPoint {
  file: FileVersion;
  /** How many reviews led to it. */
  passes: number;
}

const mostTried = 12;
const mostOffered = 3;

/** The versions that a diff of this change may start from, with nothing between them and its start unseen. */
export async function startingPoints(
  session: Session,
  base: CommitBase,
  { item, origin, following }: { item: FileStatus; origin?: Origin; following: Finding[] },
): Promise<StartingPoint[]> {
  const { change, verdict } = item;
  const { rules } = base.policy;
  // What came in as exempt was never shown, so it cannot be taken as read once it stops being exempt.
  const isRead = ({ path, version }: FileVersion): boolean =>
    version === absent || !isExemptVersion(path, version, rules);
  const own =
    isRead(beforeOf(change)) || change.after === absent
      ? beforeOf(change)
      : ({ path: change.path, version: absent } as const);
  const points: StartingPoint[] = [{ file: own, passes: 0 }];
  // Another pass, or a dispute, is a second look at all of it.
  if (verdict.route && !origin) return points;

  if (!verdict.route) points.push(...(await reviewedSince(session, base, beforeOf(change))));
  if (origin && isRead(origin.file)) {
    const start = startOf(origin);
    if (origin.removal) points.push({ file: start, passes: 0 });
    if (!verdict.route) points.push(...(await reviewedSince(session, base, start)));
  }
  // A version with a fault that is no part of this work would bring its finding here, without its lines.
  const isOurs = (finding: Finding): boolean =>
    !blocks(finding, rules.blockOn) || following.some(({ id }) => id === finding.id);
  return points.filter(({ file, passes }) => passes === 0 || findingsOn(session, [file]).every(isOurs));
}

/** An edit may have been made on top of a replay. No verdict needs those, but a diff can start from one. */
export async function findReplaysOnTheWay(
  session: Session,
  base: CommitBase,
  items: FileStatus[],
): Promise<void> {
  const all = items.map(({ change }) => change);
  const open = items.filter(({ verdict }) => !verdict.route).map(({ change }) => change);
  if (open.length === 0 || base.policy.rules.match === 'exact') return;
  const names = await formerNames(session, base, open, await session.trust.outside(base.upstream));
  session.loader.addDerived(await deriveReplays(session, base, { open, all, names, onTheWay: true }));
}

/** The latest versions that a route leads to from `start`, replays included. */
async function reviewedSince(
  session: Session,
  base: CommitBase,
  start: FileVersion,
): Promise<StartingPoint[]> {
  const { loader, git } = session;
  const { path } = start;
  const targets = new Set(
    [...loader.derivedSteps(path).filter(({ kind }) => kind === 'replay'), ...loader.recentSteps(path)].map(
      ({ to }) => to,
    ),
  );
  const changes = [...targets]
    .filter(hasBlob)
    .slice(0, mostTried)
    .map((after) => ({ path, before: start.version, after }));
  const evidence = await evidenceOn(session, base, changes);
  const points: StartingPoint[] = [];
  for (const change of changes) {
    const route = routeOf(change, evidence, base.policy.rules) ?? [];
    const file = afterOf(change);
    if (!isAllReviewed(route) || !(await git.info(oidOf(file.version)))) continue;
    const passes = passesOf(route);
    if (points.push({ file, passes: passes === 'enough' ? 1 : passes }) === mostOffered) break;
  }
  return points;
}
