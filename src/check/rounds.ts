import type { Config } from '../config/schema.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { blocks, type Finding, type Severity } from '../gate/finding.js';
import type { Review } from '../gate/record.js';
import type { Records, StoredRecord } from '../state/records.js';

const mostLookedAt = 500;

/** This worktree's latest reviews, the newest first. */
export function recentReviews(records: Records, most = 50): StoredRecord<Review>[] {
  const reviews: StoredRecord<Review>[] = [];
  for (const record of recentRecords(records)) {
    if (record.kind === 'review' && reviews.push(record) === most) break;
  }
  return reviews;
}

/** Whether blocking findings are open and the reviewer has had its rounds, so that it is a person's turn. */
export function isOutOfRounds(
  records: Records,
  items: FileStatus[],
  { blockOn, maxRounds }: Config,
): boolean {
  return (
    findingsOf(items).some((finding) => blocks(finding, blockOn)) &&
    failedRounds(records, blockOn) >= maxRounds
  );
}

/** How many rounds in a row have ended with blocking findings here. It is derived, so there is nothing to reset. */
function failedRounds(records: Records, blockOn: Severity): number {
  let failed = 0;
  for (const round of recentRounds(records, blockOn)) {
    const open = round.flatMap(({ findings }) => findings).filter((finding) => blocks(finding, blockOn));
    if (open.length === 0) break;
    const shown = new Set(round.flatMap(({ changes }) => changes.map(({ path }) => path)));
    const isNew = ({ id }: Finding): boolean =>
      round.includes(records.aboutFinding(id).at(-1) as StoredRecord<Review>);
    const hasResolved = round.some(({ resolved }) => resolved.length > 0);
    // Neither working through a list of findings nor reviewing other files is going round in circles.
    if (
      open.some(isNew) ||
      (!hasResolved && open.some(({ holds }) => holds.some(({ path }) => shown.has(path))))
    ) {
      failed += 1;
    }
  }
  return failed;
}

/** The batches of each round, back to where a person last closed a blocking finding. */
function* recentRounds(records: Records, blockOn: Severity): Generator<StoredRecord<Review>[]> {
  let round: StoredRecord<Review>[] = [];
  for (const record of recentRecords(records)) {
    if (record.kind === 'closure' && blocks(record.finding, blockOn)) break;
    if (record.kind !== 'review') continue;
    if (round[0] && round[0].round !== record.round) {
      yield round;
      round = [];
    }
    round.push(record);
  }
  if (round.length > 0) yield round;
}

function* recentRecords(records: Records): Generator<StoredRecord> {
  let seen = 0;
  for (const record of records.newestFirst()) {
    if (record.worktree === records.worktree) yield record;
    seen += 1;
    if (seen === mostLookedAt) return;
  }
}
