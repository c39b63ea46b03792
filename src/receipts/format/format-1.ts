import { afterOf, keyOf, pathBytes } from '../../gate/change.js';
import type { Severity } from '../../gate/finding.js';
import { digest } from '../../platform/digest.js';
import { type CoveredEntry, type Entry, isCovered, type Receipt, type StatedFinding } from './receipt.js';

// Format 1 knew of findings only the worst severity that was open on a version, and nothing of their ends.

export function upgradeChanges(
  changes: (Entry & { openFinding?: Severity })[],
): Pick<Receipt, 'changes' | 'findings'> {
  return {
    changes: changes.map(({ openFinding: _, ...entry }) =>
      entry.by === 'model'
        ? { ...entry, coveredBy: entry.reviewers.length === 1 ? entry.reviewers : [] }
        : entry,
    ),
    findings: changes.flatMap(({ path, after, openFinding: severity }) => {
      if (!severity) return [];
      const id = `F-${digest(severity + after + pathBytes(path).toString('hex'), 8)}`;
      return { id, severity, path, holds: [{ path, version: after }], endings: [] };
    }),
  };
}

interface SignedReceipt {
  signer: string;
  receipt: Receipt;
}

/**
 * The overrides that a receipt of format 1 implies, by leaving out a finding that another has on the same
 * version. Either a person approved that version, or the signer states the same review again, whose
 * finding has been dismissed since. Another review that happens to be cleaner implies nothing.
 */
export function impliedOverrides(one: SignedReceipt, all: SignedReceipt[]): StatedFinding[] {
  if (one.receipt.format !== 1) return [];
  const dropped = all
    .filter(({ receipt }) => receipt.format === 1)
    .flatMap((other) => other.receipt.findings.map((finding) => ({ finding, other })))
    .filter(({ finding }) => !one.receipt.findings.some(({ id }) => id === finding.id));
  return dropped.flatMap(({ finding, other }) => {
    const held = entriesOn(other.receipt, finding);
    const isLater = one.signer === other.signer && one.receipt.time > other.receipt.time;
    const override = entriesOn(one.receipt, finding).find(
      (entry) => entry.by === 'person' || (isLater && held.some((old) => isSameReview(entry, old))),
    );
    if (!override) return [];
    const by = override.by === 'person' ? override.reviewers.join(', ') : undefined;
    return { ...finding, holds: [], endings: [{ action: 'overridden', by, at: finding.holds }] };
  });
}

function entriesOn({ changes }: Receipt, { holds }: StatedFinding): CoveredEntry[] {
  const keys = holds.map(keyOf);
  return changes.filter(isCovered).filter((entry) => keys.includes(keyOf(afterOf(entry))));
}

/** A review with no findings has `enough` passes, and a further one has more. */
function isSameReview(a: CoveredEntry, b: CoveredEntry): boolean {
  return a.passes !== 'enough' && a.passes === b.passes && a.reviewers.join() === b.reviewers.join();
}
