import type { FileVersion, GitPath, Version } from '../../gate/change.js';
import type { Finding } from '../../gate/finding.js';
import type { Mark } from '../../gate/footprint.js';
import type { Grounds, Proof, Step } from '../../gate/record.js';
import type { Call } from '../../gate/summary.js';

/** What a gate says about the changes in one push. It states facts, and leaves the verdict to `verify`. */
export interface Receipt {
  /** The format that it was written in. An older one is read into this same shape. */
  format: 1 | 2;
  /** The commit that was pushed. */
  commit: string;
  /** In milliseconds since 1970, by the signer's clock. */
  time: number;
  /** Commits of the repository that it was made for. It counts only where one of them is at home. */
  history: string[];
  /** A change may have several, such as a model's review and a person's approval. */
  changes: Entry[];
  findings: StatedFinding[];
  /** What the reviews took. No verdict depends on it. */
  reviews?: Call[];
}

export type Entry = CoveredEntry | UncoveredEntry;

interface PushedChange {
  path: GitPath;
  before: Version;
  after: Version;
}

export interface CoveredEntry extends PushedChange, Pick<Grounds, 'reviewers' | 'coveredBy' | 'passes'> {
  by: 'model' | 'person' | 'proof';
  /** A part of a change is never pushed. */
  proofs?: Exclude<Proof, 'part'>[];
  /** It rests on a clean merge of reviewed work, which `"match": "exact"` does not admit. */
  replayed?: boolean;
  renamedFrom?: FileVersion;
}

/** Says why the signer's gate let a change pass. It covers nothing. */
interface UncoveredEntry extends PushedChange {
  by: 'exempt' | 'trusted';
}

/** What the signer's own reviews and overrides say about a finding. Other receipts may say more. */
export interface StatedFinding extends Pick<Finding, 'id' | 'severity' | 'path' | 'line'> {
  /** The text travels only where the project asks for it. */
  title?: string;
  detail?: string;
  /** Who raised it, or left it open. */
  reviewer?: string;
  /** The pushed versions that it is open on. */
  holds: StatedHold[];
  endings: Ending[];
}

export interface StatedHold extends FileVersion {
  /** What the faulty change brought in, as far as this version holds it. */
  footprint?: Mark[];
}

export const endings = ['resolved', 'overridden', 'dismissed', 'deferred'] as const;

/** A reviewer resolves a finding, or a person overrides it, on some versions. The other two close it for all. */
export interface Ending {
  action: (typeof endings)[number];
  /** Absent where it is the signer. */
  by?: string;
  at?: FileVersion[];
  left?: Mark[];
  reason?: string;
}

export function isCovered(entry: Entry): entry is CoveredEntry {
  return entry.by !== 'exempt' && entry.by !== 'trusted';
}

/** The findings that followed a replay are stated on its result, so the step names no source. */
export function toStep({ before: from, after: to, replayed, ...entry }: CoveredEntry): Step {
  const kind = replayed ? 'replay' : entry.by === 'proof' ? 'proof' : 'review';
  return { kind, from, to, ...entry };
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
  textLength: 10_000,
};

/** Why a receipt counts for nothing. It completes "The receipt…". */
export interface Rejection {
  fault: string;
  /** If its key was listed once: whose it was, and what it says. */
  former?: { signer: string; receipt: Receipt };
}
