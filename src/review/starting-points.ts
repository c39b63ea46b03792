import { findingsOn } from '../check/carried-findings.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { evidenceOn } from '../check/judge-changes.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, beforeOf, type FileVersion, hasBlob, oidOf } from '../gate/change.js';
import { isExemptVersion } from '../gate/exempt.js';
import type { FileStatus } from '../gate/file-status.js';
import type { Step } from '../gate/record.js';
import { isAllReviewed } from '../gate/route.js';
import { routeOf } from '../gate/verdict.js';
import type { Origin } from './renames.js';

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
  item: FileStatus,
  origin?: Origin,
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
    const start = origin.removal ? origin.file : ({ path: origin.file.path, version: absent } as const);
    if (origin.removal) points.push({ file: start, passes: 0 });
    if (!verdict.route) points.push(...(await reviewedSince(session, base, start)));
  }
  return points;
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
    [...loader.derivedSteps(path).filter(({ replayOf }) => replayOf), ...loader.recentSteps(path)].map(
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
    if (
      !isAllReviewed(route) ||
      hasFindingsElsewhere(session, file) ||
      !(await git.info(oidOf(file.version)))
    )
      continue;
    const { passes } = route.at(-1) as Step;
    if (points.push({ file, passes: passes === 'enough' ? 1 : passes }) === mostOffered) break;
  }
  return points;
}

/** Starting from such a version would bring another worktree's findings here, without the lines that they are about. */
function hasFindingsElsewhere(session: Session, file: FileVersion): boolean {
  const { records } = session;
  const isFromHere = (id: string): boolean =>
    records.aboutFinding(id).some(({ worktree }) => worktree === records.worktree);
  return !findingsOn(session, [file]).every(({ id }) => isFromHere(id));
}
