import type { Change, Version } from './change.js';
import { distinctFindings, type Finding } from './finding.js';
import type { Verdict } from './verdict.js';
import { isSatisfied } from './verdict.js';
import type { Withheld } from './withheld.js';

/** One file's part in a check. Its change is net of debt. */
export interface FileStatus extends JudgedChange {
  /** The version in the parent. It differs from `change.before` where there is debt. */
  committed: Version;
  /** Whether the work that is being judged changes the file, beside any debt. */
  isPending: boolean;
  isDebt: boolean;
  isUntracked: boolean;
  withheld?: Withheld;
  /** Blocking findings on an earlier version, which the next review of this one is shown. */
  awaiting?: Finding[];
}

export type GateState = 'satisfied' | 'unreviewed' | 'findings';

export function unsatisfied(items: FileStatus[]): FileStatus[] {
  return items.filter(({ verdict }) => !isSatisfied(verdict));
}

export function stateOf(items: FileStatus[]): GateState {
  const open = unsatisfied(items);
  if (open.length === 0) return 'satisfied';
  return open.some(({ verdict }) => verdict.state === 'findings') ? 'findings' : 'unreviewed';
}

export function findingsOf(items: FileStatus[]): Finding[] {
  return distinctFindings(items.flatMap(({ verdict, awaiting = [] }) => [...verdict.findings, ...awaiting]));
}

export function needsReviewer({ verdict }: FileStatus): boolean {
  return verdict.state === 'unreviewed' || verdict.state === 'below-floor';
}

export interface JudgedChange {
  change: Change;
  verdict: Verdict;
}
