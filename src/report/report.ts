import type { GateState } from '../gate/decision.js';
import type { Summary } from '../gate/summary.js';
import type { ChangeState } from '../gate/verdict.js';
import type { Unread, Withheld } from '../gate/withheld.js';
import type { ChangeReport, FindingReport } from '../messages/status-report.js';
import type { LogEntry } from '../review/log.js';

/** The reviews of the current work, as `report --format json` prints them. Its texts are raw. */
export interface Report {
  format: 1;
  generated: string;
  /** What `status` says. */
  state: GateState;
  /** Null on a detached HEAD. */
  branch: string | null;
  head: string | null;
  /** Where the work starts. Null if that is before the first commit. */
  base: { name: string; commit: string } | null;
  /** How many commits the work has. */
  commits: number;
  files: ReportedFile[];
  /** The open ones first, then by severity. */
  findings: ReportedFinding[];
  /** Reviews, approvals, dismissals and deferrals, the oldest first. */
  rounds: LogEntry[];
  /** What `log --summary` says, for this work alone. */
  summary: Summary;
  /** The paths that stop a push of HEAD as it is. */
  debt: string[];
  /** Untracked files that no reviewer is shown. They are no part of the work. */
  withheld: { path: string; reason?: Withheld | Unread }[];
  warnings: string[];
}

/** `trusted`: the gate lets it pass, as pushed or older than `init`, but this clone has no review of it. */
export type FileState = ChangeState | 'trusted';

export interface ReportedFile {
  path: string;
  state: FileState;
  kind: ChangeReport['kind'] | 'renamed';
  renamedFrom?: string;
  debt: boolean;
  uncommitted: boolean;
  /** Why there is no diff. */
  withheld?: Withheld;
  /** What a diff cannot show, such as a binary's size or a change of mode. */
  notes: string[];
  added: number;
  removed: number;
  /** Unified diff hunks. */
  diff: string;
  /** The ids of the findings that are open on it. */
  findings: string[];
}

/** `overridden`: a person approved over it. `outdated`: it was about a version that is gone. */
type FindingStatus = 'open' | 'overridden' | 'deferred' | 'dismissed' | 'resolved' | 'outdated';

export interface ReportedFinding extends FindingReport {
  status: FindingStatus;
  /** Where its line is now, if the diff shows it. `line` is where it was when it was raised. */
  currentLine?: number;
  /** Who closed it. */
  closedBy?: string;
  /** The reason or the note that it was closed with. */
  reason?: string;
  /** The ledger entry of a deferred finding. */
  entry?: string;
}
