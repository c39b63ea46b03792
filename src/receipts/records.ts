import type { FileVersion } from '../gate/change.js';
import type { Finding } from '../gate/finding.js';
import type { Closure, RecordedFinding, Review, Step } from '../gate/record.js';
import { withoutHolds } from '../gate/record.js';
import { type CoveredEntry, type Ending, type StatedFinding, toStep } from './format/receipt.js';
import type { Accepted } from './verify/collection.js';

// What a receipt says, in the form that this clone's own records would have.

export function stepsOf({ signer }: Accepted, entries: CoveredEntry[]): Step[] {
  return entries.map((entry) => ({ ...toStep(entry), signers: [signer] }));
}

/** Stands in for a finding's text. */
export const untoldDetail = 'Its text is not published. Look for the fault in the whole change.';

function toFinding({ id, severity, path, line, title, detail }: StatedFinding, signer: string): Finding {
  const untold = { title: `Raised in a review that ${signer} signed`, detail: untoldDetail };
  return { id, severity, path, line, ...(title === undefined ? untold : { title, detail: detail ?? '' }) };
}

export function toRecorded(stated: StatedFinding, signer: string): RecordedFinding {
  const holds = stated.holds.map(({ footprint: made, ...file }) => ({
    ...file,
    // What a change took away is not published. It only ties a finding to the worktree that it came from.
    footprint: made && { made, lost: [] },
  }));
  return { ...toFinding(stated, signer), holds };
}

export interface Contents {
  entries?: CoveredEntry[];
  findings: { stated: StatedFinding; recorded: RecordedFinding }[];
  /** The versions that the signer's reviewers had before them. */
  askedAbout?: FileVersion[];
}

/** A review for each reviewer, and a closure for each finding that was closed. They hold no steps. */
export function toRecords(
  { name: ref, signer, receipt: { time } }: Accepted,
  contents: Contents,
): (Review | Closure)[] {
  const { entries = [], findings, askedAbout } = contents;
  const receipt = { ref, signer, time };
  const reviews = new Map<string, Review>();
  const reviewBy = (reviewer: string, source: Review['source'] = 'review'): Review => {
    const round = `${ref} ${source} ${reviewer}`;
    const blank = { changes: [], findings: [], resolved: [], askedAbout };
    const review = reviews.get(round) ?? { kind: 'review', reviewer, source, round, receipt, ...blank };
    reviews.set(round, review);
    return review;
  };
  for (const entry of entries) {
    const { path, after } = entry;
    const change = {
      path,
      starts: [entry.before],
      after,
      passes: entry.passes === 'enough' ? 1 : entry.passes,
    };
    for (const reviewer of entry.reviewers) {
      reviewBy(reviewer, entry.by === 'person' ? 'approve' : 'review').changes.push(change);
    }
  }

  const closures: Closure[] = [];
  const end = (finding: RecordedFinding, { action, by = signer, at = [], left, reason }: Ending): void => {
    if (action === 'resolved' || action === 'overridden') {
      const review = reviewBy(by, action === 'resolved' ? 'review' : 'approve');
      review.resolved.push({ id: finding.id, at, left });
      review.note ??= reason;
      return;
    }
    closures.push({
      kind: 'closure',
      action: action === 'deferred' ? 'defer' : 'dismiss',
      finding: withoutHolds(finding),
      by,
      reason: reason ?? '',
      receipt,
    });
  };
  for (const { stated, recorded } of findings) {
    if (stated.reviewer || recorded.holds.length > 0)
      reviewBy(stated.reviewer ?? signer).findings.push(recorded);
    for (const ending of stated.endings) end(recorded, ending);
  }
  return [...reviews.values(), ...closures];
}
