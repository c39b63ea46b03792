import type { Finding } from '../gate/finding.js';
import type { Review } from '../gate/record.js';
import type { Activity, Call, Mention, Outcome } from '../gate/summary.js';
import { displayPath } from '../messages/status-report.js';
import { digest } from '../platform/digest.js';
import { type Records, type StoredRecord, timeOf } from '../state/records.js';

/** What some records say was done in this clone. Those that came from a receipt are left to the receipt. */
export function activityIn(records: Records, some: StoredRecord[]): Activity {
  const own = some.filter(({ receipt }) => !receipt);
  return {
    calls: own.flatMap((record) => (record.kind === 'review' ? callOf(records, record) : [])),
    mentions: own.flatMap((record) => mentionsIn(records, record)),
  };
}

export function callOf(records: Records, review: StoredRecord<Review>): Call {
  const { id, round, reviewer, source, cost, findings } = review;
  const raised = findings.map((finding) => finding.id).filter((one) => originOf(records, one)?.record === id);
  return {
    id: `${digest(round, 12)}-${digest(id, 8)}`,
    reviewer,
    time: timeOf(id).getTime(),
    milliseconds: Math.round(cost?.milliseconds ?? 0),
    bytes: cost?.bytes,
    tokens: cost?.tokens,
    isApproval: source === 'approve' || undefined,
    raised: raised.length > 0 ? raised : undefined,
  };
}

function mentionsIn(records: Records, record: StoredRecord): Mention[] {
  if (record.kind === 'derivation') return [];
  const time = timeOf(record.id).getTime();
  const mention = ({ id, severity, path }: Finding, outcome: Outcome, by?: string): Mention => ({
    id,
    severity,
    file: path && displayPath(path),
    outcome,
    by,
    time,
  });
  if (record.kind === 'closure') {
    return [mention(record.finding, record.action === 'defer' ? 'deferred' : 'dismissed', record.by)];
  }
  const outcome = record.source === 'approve' ? 'overridden' : 'resolved';
  const ended = record.resolved.flatMap(({ id }) => originOf(records, id)?.finding ?? []);
  return [
    ...record.findings.map((finding) => mention(finding, 'open')),
    ...ended.map((finding) => mention(finding, outcome, record.reviewer)),
  ];
}

/** A finding as it was first raised, and the id of that record. */
function originOf(records: Records, id: string): { record: string; finding: Finding } | undefined {
  for (const record of records.aboutFinding(id).toReversed()) {
    const finding = record.kind === 'review' && record.findings.find((one) => one.id === id);
    if (finding) return { record: record.id, finding };
  }
  return undefined;
}
