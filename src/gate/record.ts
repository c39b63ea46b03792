import type { Change, FileVersion, GitPath, Version } from './change.js';
import type { Finding } from './finding.js';
import type { Footprint, Mark } from './footprint.js';

/** All that the gate remembers. A record never changes once it is written. */
export type GateRecord = Review | Derivation | Closure;

interface MaybeImported {
  /** The receipt that it was read from. Its time is the signer's. Such a review gives no steps: a derivation has them. */
  receipt?: { ref: string; signer: string; time: number };
}

/** What one reviewer was shown in one call, and what it answered. */
export interface Review extends MaybeImported {
  kind: 'review';
  reviewer: string;
  /** How it came to be recorded. Only `approve` is a person's word. */
  source: 'review' | 'approve' | 'script' | 'tool' | 'subagent';
  /** Shared by the batches of one run. */
  round: string;
  /** Absent for a commit or a plan, which have no index and no worktree. */
  fingerprint?: string;
  /** It was of a whole branch, which may be no work of this worktree's. */
  isOfBranch?: true;
  changes: ReviewedChange[];
  /** Those that it raised, and the earlier ones that it left open. */
  findings: RecordedFinding[];
  resolved: Resolution[];
  /** All of the work at the time, if findings were left open. Any change to it may be their fix. */
  work?: { tree: string; upstream: readonly string[]; changes: Change[] };
  /** A person's note, or the author's dispute. */
  note?: string;
  cost?: Cost;
  /** Where it raised findings: all that its round was about, some of which may have gone unanswered. */
  askedAbout?: FileVersion[];
}

export interface RecordedFinding extends Finding {
  /** The versions that it is open on. */
  holds: Hold[];
}

export interface Hold extends FileVersion {
  /** Of the change that led to this version. A binary has none, nor has a record of format 1. */
  footprint?: Footprint;
  /** For a finding that a receipt gave without its text: where that change started. */
  untoldFrom?: Version;
}

export interface Resolution {
  id: string;
  /** The versions that the fault was found to be gone from. */
  at: FileVersion[];
  /** The marks of the faulty change that those versions lack. Where one comes back, so may the fault. */
  left?: Mark[];
}

export function withoutHolds({ holds: _, ...finding }: RecordedFinding): Finding {
  return finding;
}

export interface Cost {
  milliseconds: number;
  /** Of the prompt. */
  bytes?: number;
  tokens?: { input: number; output: number };
  tools?: ToolUse;
}

/** What a reviewer was sent beyond the prompt, because it asked. */
export interface ToolUse {
  calls: number;
  bytes: number;
  /** Those that it was sent lines of. */
  files: GitPath[];
  /** What it searched for. */
  patterns: string[];
}

export interface ReviewedChange {
  path: GitPath;
  /** Where the change starts, where its diff started, the committed version if that is debt, and a conflict's sides. */
  starts: Version[];
  /** For each start from which some of the way was not shown: the reviewers who had each seen all of that. */
  buildsOn?: Partial<Record<Version, string[]>>;
  after: Version;
  renamedFrom?: FileVersion;
  /** How many reviews this work has had, this one included. */
  passes: number;
}

/** Steps that were worked out from git, kept because their sources may be gone tomorrow. */
export interface Derivation extends MaybeImported {
  kind: 'derivation';
  steps: Step[];
}

/** Closes a finding for every version. */
export interface Closure extends MaybeImported {
  kind: 'closure';
  action: 'dismiss' | 'defer';
  finding: Finding;
  /** Absent in a record of format 1. */
  by?: string;
  reason: string;
}

/** A rule that anyone can check, by which a change needs no judgement. */
export type Proof = 'part' | 'format' | 'version';

/** One step of a route: `path` may go from one version to the other. */
export interface Step extends Grounds {
  kind: 'review' | 'trusted' | 'replay' | 'proof';
  path: GitPath;
  from: Version;
  to: Version;
  renamedFrom?: FileVersion;
  /** For a replay, the version that was merged onto `from`. Its findings follow. */
  replayOf?: FileVersion;
}

/** What a step, or a whole route, rests on. */
export interface Grounds {
  /** The least authority in it. It is `proof` only if there is nothing else. */
  by: 'model' | 'person' | 'trusted' | 'proof';
  /** Everyone who saw some of it. */
  reviewers: string[];
  /** The reviewers who each saw all of it. Absent if no model had a part, so that none is missing. */
  coveredBy?: string[];
  /** `enough` meets any floor. */
  passes: number | 'enough';
  proofs?: Proof[];
  /** The trusted commits in it. It is void once they are in the parent's history. */
  commits?: string[];
  /** Those whose receipts it rests on. It covers nothing unless the evidence `countsReceipts`. */
  signers?: string[];
}
