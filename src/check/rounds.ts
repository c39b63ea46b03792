import type { Config } from '../config/schema.js';
import { blocks, type Severity } from '../gate/finding.js';
import type { Review } from '../gate/record.js';
import type { Records, StoredRecord } from '../state/records.js';
import { findingsOf, type Item } from './item.js';

const mostLookedAt = 500;
const mostRecent = 50;

/** This worktree's latest reviews, the newest first. */
export function recentReviews(records: Records): StoredRecord<Review>[] {
  const reviews: StoredRecord<Review>[] = [];
  for (const record of recentRecords(records)) {
    if (record.kind === 'review' && reviews.push(record) === mostRecent) break;
  }
  return reviews;
}

/** Whether blocking findings are open and the reviewer has had its rounds, so that it is a person's turn. */
export function isOutOfRounds(records: Records, items: Item[], { blockOn, maxRounds }: Config): boolean {
  return (
    findingsOf(items).some((finding) => blocks(finding, blockOn)) &&
    failedRounds(records, blockOn) >= maxRounds
  );
}

/** How many rounds in a row have ended with blocking findings here. It is derived, so there is nothing to reset. */
function failedRounds(records: Records, blockOn: Severity): number {
  const failed = new Map<string, boolean>();
  for (const record of recentRecords(records)) {
    // Only a person closes a blocking finding, and then the count starts again.
    if (record.kind === 'closure' && blocks(record.finding, blockOn)) break;
    if (record.kind !== 'review') continue;
    if (!failed.has(record.round) && [...failed.values()].includes(false)) break;
    const isBlocked = record.findings.some((finding) => blocks(finding, blockOn));
    failed.set(record.round, failed.get(record.round) === true || isBlocked);
  }
  return [...failed.values(), false].indexOf(false);
}

function* recentRecords(records: Records): Generator<StoredRecord> {
  let seen = 0;
  for (const record of records.newestFirst()) {
    if (record.worktree === records.worktree) yield record;
    seen += 1;
    if (seen === mostLookedAt) return;
  }
}
