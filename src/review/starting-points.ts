import { reachedFrom } from '../check/evidence.js';
import { findingsOn } from '../check/findings.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { formerNames } from '../check/replay/former-names.js';
import { deriveReplays } from '../check/replay/replays.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, beforeOf, type FileVersion, hasBlob } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { isExemptVersion } from '../gate/exempt.js';
import type { Finding } from '../gate/finding.js';
import { blocks, demandsOn } from '../gate/path-rules.js';
import type { Proof } from '../gate/record.js';
import { isAllReviewed, summarize } from '../gate/route.js';
import { routesIn, seenBy } from '../gate/verdict.js';
import type { Origin } from './renames.js';
import { startOf } from './renames.js';

export interface StartingPoint {
  file: FileVersion;
  /** How many reviews led to it. */
  passes: number;
  /** What lies on the way to it that no reviewer saw. A review from here covers only the rest. */
  proofs?: Proof[];
  /** The file that the way to it starts from, if that had another name. */
  renamedFrom?: FileVersion;
  /** The reviewers who have each seen all of the way to it. Absent if no model had a part. */
  seenBy?: string[];
}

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
  const { reviewers } = demandsOn([change], rules);
  const isKnownTo = (seers: string[] = reviewers): boolean => reviewers.every((one) => seers.includes(one));
  // What is moved under a rule is new to those who were not asked about it where it was.
  const isFamiliar = ({ file }: Origin): boolean =>
    isKnownTo(demandsOn([file], rules).reviewers) &&
    (!rules.isAboutApprovals || demandsOn([file], rules).quorums.length > 0);
  if (origin && isRead(origin.file) && isFamiliar(origin)) {
    const start = startOf(origin);
    if (origin.removal) points.push({ file: start, passes: 0 });
    if (!verdict.route) points.push(...(await reviewedSince(session, base, start)));
  }
  // A version with a fault that is no part of this work would bring its finding here, without its lines.
  const isOurs = (finding: Finding): boolean =>
    !blocks(finding, rules) || following.some(({ id }) => id === finding.id);
  return points
    .filter(({ seenBy }) => isKnownTo(seenBy))
    .filter(({ file, passes }) => passes === 0 || findingsOn(session, [file]).every(isOurs));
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
  const names = await formerNames(session, base, open);
  session.loader.addDerived(await deriveReplays(session, base, { open, all, names, onTheWay: true }));
}

async function reviewedSince(
  session: Session,
  base: CommitBase,
  start: FileVersion,
): Promise<StartingPoint[]> {
  return (await reachedFrom(session, base, start))
    .filter(
      ({ change, route, verdict }) =>
        hasBlob(change.after) && routesIn({ ...verdict, route }).every(isAllReviewed),
    )
    .slice(0, mostOffered)
    .map(({ change, route, verdict }) => {
      const { by, passes, proofs } = summarize(route);
      const renamedFrom = start.version === absent ? route[0]?.renamedFrom : undefined;
      return {
        file: afterOf(change),
        renamedFrom,
        passes: by === 'proof' ? 0 : passes === 'enough' ? 1 : passes,
        proofs,
        seenBy: seenBy({ ...verdict, route }),
      };
    });
}
