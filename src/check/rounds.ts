import { rulesByPathOf } from '../config/rules.js';
import type { Config } from '../config/schema.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import type { Finding } from '../gate/finding.js';
import type { RulesByPath } from '../gate/path-rules.js';
import { blocks } from '../gate/path-rules.js';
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
export function isOutOfRounds(records: Records, items: FileStatus[], config: Config): boolean {
  const rules = rulesByPathOf(config);
  return (
    findingsOf(items).some((finding) => blocks(finding, rules)) &&
    failedRounds(records, rules) >= config.maxRounds
  );
}

/** How many rounds in a row have ended with blocking findings here. It is derived, so there is nothing to reset. */
function failedRounds(records: Records, rules: RulesByPath): number {
  let failed = 0;
  for (const round of recentRounds(records, rules)) {
    // One reviewer may have resolved what another was only told of.
    const ended = new Set(round.flatMap(({ resolved }) => resolved.map(({ id }) => id)));
    const open = round
      .flatMap(({ findings }) => findings)
      .filter((finding) => blocks(finding, rules) && !ended.has(finding.id));
    if (open.length === 0) break;
    const shown = new Set(round.flatMap(({ changes }) => changes.map(({ path }) => path)));
    const isNew = ({ id }: Finding): boolean =>
      round.includes(records.aboutFinding(id).at(-1) as StoredRecord<Review>);
    // Neither working through a list of findings nor reviewing other files is going round in circles.
    if (
      open.some(isNew) ||
      (ended.size === 0 && open.some(({ holds }) => holds.some(({ path }) => shown.has(path))))
    ) {
      failed += 1;
    }
  }
  return failed;
}

/** The batches of each round, back to where a person last closed a blocking finding. */
function* recentRounds(records: Records, rules: RulesByPath): Generator<StoredRecord<Review>[]> {
  let round: StoredRecord<Review>[] = [];
  for (const record of recentRecords(records)) {
    if (record.kind === 'closure' && blocks(record.finding, rules)) break;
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
