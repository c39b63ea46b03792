import type { FileVersion, GitPath, Version } from './change.js';
import type { Finding } from './finding.js';

/** All that the gate remembers. A record never changes once it is written. */
export type GateRecord = Review | Derivation | Closure;

/** What one reviewer was shown in one call, and what it answered. */
export interface Review {
  kind: 'review';
  reviewer: string;
  /** How it came to be recorded. Only `approve` is a person's word. */
  source: 'review' | 'approve' | 'script' | 'tool' | 'subagent';
  /** Shared by the batches of one run. */
  round: string;
  /** Absent for a commit or a plan, which have no index and no worktree. */
  fingerprint?: string;
  changes: ReviewedChange[];
  /** Those that it raised, and the earlier ones that it left open. */
  findings: RecordedFinding[];
  resolved: { id: string; at: FileVersion[] }[];
  /** A person's note, or the author's dispute. */
  note?: string;
  cost?: Cost;
  /** Where it raised findings: all that its round was about, some of which may have gone unanswered. */
  askedAbout?: FileVersion[];
}

export interface RecordedFinding extends Finding {
  /** The versions that it is open on. */
  holds: FileVersion[];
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
  after: Version;
  renamedFrom?: FileVersion;
  /** How many reviews this work has had, this one included. */
  passes: number;
}

/** Steps that were worked out from git, kept because their sources may be gone tomorrow. */
export interface Derivation {
  kind: 'derivation';
  steps: Step[];
}

/** Closes a finding for every version. */
export interface Closure {
  kind: 'closure';
  action: 'dismiss' | 'defer';
  finding: Finding;
  reason: string;
}

/** One step of a route: `path` may go from one version to the other. */
export interface Step {
  path: GitPath;
  from: Version;
  to: Version;
  /** The least authority that the step rests on. */
  by: 'model' | 'person' | 'trusted';
  reviewers: string[];
  /** `enough` meets any floor. */
  passes: number | 'enough';
  renamedFrom?: FileVersion;
  /** For a replay, the two versions that were merged. Their findings follow. */
  replayOf?: FileVersion[];
  /** The trusted commits that the step rests on. It is void once they are in the parent's history. */
  commits?: string[];
}
