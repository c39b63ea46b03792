import type { TakenFingerprint } from '../fingerprint/fingerprint.js';
import { policyPath } from '../gate/policy.js';
import type { Item } from './item.js';
import type { Session } from './session.js';

/** Under `"match": "exact"`, pending work counts as unreviewed until a review has this very fingerprint. */
export function requireExactMatch({ records }: Session, items: Item[], fingerprint: TakenFingerprint): void {
  if (records.withFingerprint(fingerprint.id).length > 0) return;
  for (const item of items) {
    if (item.isPending && item.verdict.state === 'covered' && item.change.path !== policyPath) {
      item.verdict = { ...item.verdict, state: 'unreviewed' };
    }
  }
}
