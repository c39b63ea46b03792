import type { FileVersion, GitPath, Version } from '../../gate/change.js';
import type { Severity } from '../../gate/finding.js';
import type { Step } from '../../gate/record.js';

/** What a gate says about the changes in one push. It states facts, and leaves the verdict to `verify`. */
export interface Receipt {
  /** The commit that was pushed. */
  commit: string;
  /** In milliseconds since 1970, by the signer's clock. It only orders the search. */
  time: number;
  /** Commits of the repository that it was made for. It counts only where one of them is at home. */
  history: string[];
  changes: Entry[];
}

export type Entry = ReviewedEntry | UnreviewedEntry;

interface PushedChange {
  path: GitPath;
  before: Version;
  after: Version;
}

export interface ReviewedEntry extends PushedChange, Pick<Step, 'reviewers' | 'passes'> {
  by: 'model' | 'person';
  /** It rests on a clean merge of reviewed work, which `"match": "exact"` does not admit. */
  replayed?: boolean;
  renamedFrom?: FileVersion;
  /** The worst that is open on `after`. BASE's `blockOn` may be stricter than the signer's. */
  openFinding?: Severity;
}

/** Says why the signer's gate let a change pass. It covers nothing. */
interface UnreviewedEntry extends PushedChange {
  by: 'exempt' | 'trusted';
}

export function isReviewed(entry: Entry): entry is ReviewedEntry {
  return entry.by === 'model' || entry.by === 'person';
}

export function toStep(entry: ReviewedEntry): Step {
  const { path, before: from, after: to, by, reviewers, passes, renamedFrom, replayed } = entry;
  // The findings that followed the replay are in `openFinding` already.
  return { kind: replayed ? 'replay' : 'review', path, from, to, by, reviewers, passes, renamedFrom };
}

/** A statement as it was signed, byte for byte, with its signature. */
export interface Signed {
  statement: Buffer;
  signature: Buffer;
}

/** Keeps a signature for another purpose, such as a commit's, from passing for one of ours. */
export const signatureNamespace = 'review-gate-receipt';

export const limits = {
  statementBytes: 16 * 1024 * 1024,
  signatureBytes: 16 * 1024,
  historyCommits: 16,
  reviewers: 16,
  reviewerLength: 200,
};

/** Why a receipt counts for nothing. It completes "The receipt…". */
export interface Rejection {
  fault: string;
}
