import type { Activity, Mention } from '../../gate/summary.js';
import { displayPath } from '../../messages/status-report.js';
import { mayEnd } from '../format/ref-name.js';
import type { Accepted, Collection } from '../verify/collection.js';

/** What a valid receipt says was done. An ending has no time of its own, so it has the receipt's. */
export function activityOf({ signer, receipt: { time, reviews = [] }, findings }: Accepted): Activity {
  const mentions = findings.flatMap(({ id, severity, path, endings }): Mention[] => {
    const finding = { id, severity, file: path && displayPath(path), time };
    if (endings.length === 0) return [{ ...finding, outcome: 'open' }];
    // The newest ending comes first.
    return endings.toReversed().map(({ action }) => ({ ...finding, outcome: action, by: signer }));
  });
  return { calls: reviews, mentions };
}

/** Checks the receipts from some time on, and the earlier ones which show that a finding in those is older. */
export async function collectSince(collection: Collection, since: number): Promise<void> {
  await collection.fetch(({ time }) => time >= since);
  await collection.check(collection.claims());
  const ids = new Set(collection.accepted.flatMap(({ findings }) => findings.map(({ id }) => id)));
  if (ids.size === 0) return;
  const endsOne = mayEnd(ids);
  await collection.fetch((ref) => endsOne(ref) || ref.open !== undefined || ref.format === 1);
  await collection.check(
    collection.claims().filter(({ receipt }) => receipt.findings.some(({ id }) => ids.has(id))),
  );
}
