import type { TakenFingerprint } from '../fingerprint/fingerprint.js';
import type { FileStatus } from '../gate/file-status.js';
import type { Session } from './session.js';

/** Under `"match": "exact"`, pending work counts as unreviewed until a review has this very fingerprint. */
export function requireExactMatch(
  { records }: Session,
  items: FileStatus[],
  fingerprint: TakenFingerprint,
): void {
  if (records.withFingerprint(fingerprint.id).length > 0) return;
  for (const item of items) {
    if (item.isPending && item.verdict.state === 'covered' && item.verdict.route) {
      item.verdict = { ...item.verdict, state: wasApproved(item) ? 'needs-approval' : 'unreviewed' };
    }
  }
}

/** It may be something that only a person can cover. */
function wasApproved({ verdict }: FileStatus): boolean {
  return verdict.route?.at(-1)?.by === 'person';
}
