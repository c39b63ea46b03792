import type { Assessment } from '../../check/assess.js';
import { findingsOn, marksOfChange, trailsOf } from '../../check/findings.js';
import { recentReviews } from '../../check/rounds.js';
import type { Session } from '../../check/session.js';
import { afterOf, type GitPath, pathText } from '../../gate/change.js';
import { findingsOf } from '../../gate/decision.js';
import { distinctFindings, type Finding } from '../../gate/finding.js';
import { follows } from '../../gate/following.js';
import { blocks } from '../../gate/path-rules.js';
import type { Closure } from '../../gate/record.js';
import { locateLedger } from '../../ledger/locate.js';
import { readLedger } from '../../ledger/operations.js';
import { type LedgerContent, parseLedger } from '../../ledger/read/parse.js';
import { openEntriesConcerning } from '../../ledger/select.js';
import { toGateError } from '../../platform/errors.js';
import { mapLimited } from '../../platform/map-limited.js';
import type { FileDiff } from '../file-diff.js';
import { maskerOf } from '../secrets/index.js';

const mostLookedBack = 100;
const mostSettled = 50;
const longestSettled = 500;
const mostDisplaced = 10;
/** A footprint starts with the marks that are nearest to the finding, two for each line. */
const marksAtFault = 4;

/** What was dismissed or deferred about the code of a batch, so that it is not raised again. */
export async function gatherSettled(
  session: Session,
  { base }: Assessment,
  fileDiffs: FileDiff[],
  warn: (warning: string) => void,
): Promise<(batch: FileDiff[]) => string[]> {
  const ledger = readDeferred(session, base.policy.config.ledger, warn);
  const masker = await maskerOf(session.git);
  const onNoFile = closuresOn(session, '' as GitPath);
  const closed = new Map(
    await mapLimited(fileDiffs, async (fileDiff) => {
      const closures = [...onNoFile, ...namesOf(fileDiff).flatMap((path) => closuresOn(session, path))];
      const applying = await Promise.all(
        closures.map(({ finding }) => hasCodeOf(session, fileDiff, finding)),
      );
      return [fileDiff, closures.filter((_, index) => applying[index]).map(describe)] as const;
    }),
  );
  return (batch) => {
    const deferred = openEntriesConcerning(ledger, batch.flatMap(namesOf).map(pathText)).map(
      ({ id, title, location }) => `${location}: ${title} (deferred as ${id})`,
    );
    return [...new Set([...batch.flatMap((fileDiff) => closed.get(fileDiff) ?? []), ...deferred])]
      .slice(0, mostSettled)
      .map((line) => masker.prose(line).slice(0, longestSettled));
  };
}

/**
 * This worktree's blocking findings that follow to none of the work: those on other lines of these files, and
 * those of the last review, whose faulty lines may only have moved.
 */
export function displacedFindings(
  session: Session,
  { base, whole }: Assessment,
  fileDiffs: FileDiff[],
): Finding[] {
  const [latest] = recentReviews(session.records, 1);
  const nearby = fileDiffs
    .flatMap(namesOf)
    .flatMap((path) => trailsOf(session, path))
    .filter(({ isLocal, left }) => isLocal && !left);
  const held = [...findingsOf(whole), ...fileDiffs.flatMap(({ carried }) => carried)];
  const following = new Set(held.map(({ id }) => id));
  return distinctFindings([
    ...findingsOn(session, latest?.findings.flatMap(({ holds }) => holds) ?? []),
    ...nearby.map(({ finding }) => finding),
  ])
    .filter((finding) => blocks(finding, base.policy.rules) && !following.has(finding.id))
    .slice(0, mostDisplaced);
}

function namesOf({ item, from }: FileDiff): GitPath[] {
  return [...new Set([item.change.path, from.path])];
}

function closuresOn({ records }: Session, path: GitPath): Closure[] {
  return (
    records
      .aboutPath(path, mostLookedBack)
      .filter((record) => record.kind === 'closure')
      // The ledger speaks for what was deferred, where it can tell the file.
      .filter(({ action, finding }) => action === 'dismiss' || finding.path === undefined)
  );
}

/** Whether a file has the lines that a finding was about. Another branch's dismissal would excuse a new fault. */
async function hasCodeOf({ records, git }: Session, fileDiff: FileDiff, finding: Finding): Promise<boolean> {
  const names = namesOf(fileDiff);
  const trails = records.aboutFinding(finding.id).flatMap((record) =>
    (record.kind === 'review' ? record.findings : [])
      .flatMap(({ id, holds }) => (id === finding.id ? holds : []))
      .filter(({ path }) => names.includes(path))
      .map(({ footprint }) => ({
        finding,
        footprint: footprint && { made: footprint.made.slice(0, finding.line && marksAtFault), lost: [] },
        isLocal: record.worktree === records.worktree,
      })),
  );
  if (trails.length === 0) return false;
  const marks = await marksOfChange(git, fileDiff.from, afterOf(fileDiff.item.change));
  return trails.some((trail) => follows(trail, marks));
}

function describe({ action, finding, reason }: Closure): string {
  const where = finding.path === undefined ? '' : `${pathText(finding.path)}: `;
  return `${where}${finding.title} (${finding.severity}, ${action === 'dismiss' ? 'dismissed' : 'deferred'}: ${reason})`;
}

/** Without the ledger a reviewer can only raise more, so one that cannot be read stops no review. */
function readDeferred({ repo }: Session, name: string, warn: (warning: string) => void): LedgerContent {
  try {
    return readLedger(locateLedger(repo, name));
  } catch (error) {
    warn(`${toGateError(error).message} The reviewer was not told what is deferred.`);
    return parseLedger('');
  }
}
