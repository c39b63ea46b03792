import type { Session } from '../../check/session.js';
import { afterOf, keyOf, pathBytes } from '../../gate/change.js';
import { severities } from '../../gate/finding.js';
import type { RecordedFinding } from '../../gate/record.js';
import { digest } from '../../platform/digest.js';
import { type ReviewedEntry, toStep } from '../format/receipt.js';

/** Gives a session what valid receipts say, in the form that its own records would have. */
export function admit({ loader, records }: Session, entries: ReviewedEntry[]): void {
  const findings = mildest(entries).flatMap(toFinding);
  // Before any step: the loader reads a version's records once.
  if (findings.length > 0) {
    const about = { reviewer: 'receipts', source: 'review', round: 'receipts' } as const;
    records.add({ kind: 'review', ...about, changes: [], findings, resolved: [] });
  }
  loader.addDerived(entries.map(toStep));
}

/** One entry for each version. A finding that one receipt has open, a later one may have seen closed. */
function mildest(entries: ReviewedEntry[]): ReviewedEntry[] {
  const mildness = ({ openFinding }: ReviewedEntry): number =>
    openFinding ? severities.indexOf(openFinding) : severities.length;
  const sorted = entries.toSorted((a, b) => mildness(a) - mildness(b));
  return [...new Map(sorted.map((entry) => [keyOf(afterOf(entry)), entry])).values()];
}

function toFinding(entry: ReviewedEntry): RecordedFinding[] {
  const { path, after, openFinding: severity } = entry;
  if (!severity) return [];
  const id = `F-${digest(after + pathBytes(path).toString('hex'), 8)}`;
  return [
    { id, severity, path, title: 'Open when the receipt was signed', detail: '', holds: [afterOf(entry)] },
  ];
}
