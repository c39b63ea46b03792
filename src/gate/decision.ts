import type { Change, FileVersion, Version } from './change.js';
import { distinctFindings, type Finding } from './finding.js';
import { blocks, holding } from './path-rules.js';
import type { Rules } from './policy.js';
import { needsPerson } from './policy.js';
import { isSatisfied, type JudgedChange, type Verdict } from './verdict.js';
import type { Withheld } from './withheld.js';

/*
 * From the verdicts on single changes to the decision on a commit or a push. A commit may go in if each of its
 * own changes is covered. A push, and `status`, also ask for the debt under them.
 */

/** The verdicts on one file. At least one of `own` and `owed` is there. */
export interface FileVerdicts {
  /** On the work's change to it. */
  own?: JudgedChange;
  /** On its debt. */
  owed?: JudgedChange;
  /** On the two as one change. */
  net?: JudgedChange;
}

/** One file's part in a decision. Its change is net of debt. */
export interface FileStatus extends JudgedChange {
  /** The version in the parent. It differs from `change.before` where there is debt. */
  committed: Version;
  /** Whether the work that is being judged changes the file, beside any debt. */
  isPending: boolean;
  isDebt: boolean;
  isUntracked: boolean;
  /** It lets a commit through, though it may still stop the push. */
  mayCommit: boolean;
  /** It is covered, but `"match": "exact"` asks for a review of this very fingerprint. */
  isInexact?: boolean;
  withheld?: Withheld;
  /** For a new file, the deleted one that git takes it for. */
  renamedFrom?: FileVersion;
}

export type GateState = 'satisfied' | 'unreviewed' | 'findings';

/** Nothing, for debt that has been settled since, and that the work does not touch. */
export function decideFile({ own, owed, net }: FileVerdicts, isUntracked: boolean): FileStatus | undefined {
  const debt = owed && !isSatisfied(owed.verdict) ? owed : undefined;
  const flags = { isPending: own !== undefined, isDebt: debt !== undefined, isUntracked };
  if (!own) return debt && { ...debt, ...flags, committed: debt.change.after, mayCommit: true };
  // A review of the two together settles the debt, and covers the commit too.
  const judged = net && (debt || (isSatisfied(net.verdict) && !isSatisfied(own.verdict))) ? net : own;
  const mayCommit = isSatisfied(judged.verdict) || isSatisfied(own.verdict);
  return { ...judged, ...flags, committed: own.change.before, mayCommit };
}

/** For a change that needs no review, but may be held by these findings. Nothing, if it is not. */
export function decideOnFindings(change: Change, found: Finding[], rules: Rules): FileStatus | undefined {
  const findings = distinctFindings(found).map((finding) => holding(finding, [change], rules));
  if (!findings.some((finding) => blocks(finding, rules))) return undefined;
  return decideFile({ own: { change, verdict: { state: 'findings', findings } } }, false);
}

/** Under `"match": "exact"`, covered work counts as unreviewed until a review has its very fingerprint. */
export function asInexact(file: FileStatus): FileStatus {
  const { verdict, isPending } = file;
  if (!isPending || !file.mayCommit || !(verdict.route || file.isDebt)) return file;
  // What a person approved may be something that only a person can cover.
  const state = verdict.route?.at(-1)?.by === 'person' ? 'needs-approval' : 'unreviewed';
  return { ...file, verdict: { ...verdict, state, owedBy: undefined }, mayCommit: false, isInexact: true };
}

/** Adds what decides the way out for a file that is not covered. It never lets one through. */
export function withWayOut(
  file: FileStatus,
  withheld: Withheld | undefined,
  followed: Finding[],
): FileStatus {
  const { state, findings, awaiting = [] } = file.verdict;
  const isNew = ({ id }: Finding): boolean => !findings.some((held) => held.id === id);
  const verdict: Verdict = {
    ...file.verdict,
    state: withheld ? 'needs-approval' : state,
    awaiting: distinctFindings([...awaiting, ...followed.filter(isNew)]),
  };
  return { ...file, verdict, withheld };
}

/** Whether only the lack of a route stands against a file, so that being a part of a covered change would do. */
export function mayBePart(file: FileStatus, rules: Rules): boolean {
  const { change, verdict } = file;
  if (isSatisfied(verdict) || verdict.route || change.conflicted) return false;
  if (rules.match === 'exact' || needsPerson(change.path, rules)) return false;
  return !findingsOf([file]).some((finding) => blocks(finding, rules));
}

export function asPart(file: FileStatus): FileStatus {
  return {
    ...file,
    verdict: { ...file.verdict, state: 'covered', isPart: true },
    mayCommit: true,
    withheld: undefined,
  };
}

export function stoppingCommit(files: FileStatus[]): FileStatus[] {
  return files.filter(({ mayCommit }) => !mayCommit);
}

export function unsatisfied(files: FileStatus[]): FileStatus[] {
  return files.filter(({ verdict }) => !isSatisfied(verdict));
}

export function stateOf(files: FileStatus[]): GateState {
  const open = unsatisfied(files);
  if (open.length === 0) return 'satisfied';
  return open.some(({ verdict }) => verdict.state === 'findings') ? 'findings' : 'unreviewed';
}

export function findingsOf(files: JudgedChange[]): Finding[] {
  return distinctFindings(
    files.flatMap(({ verdict: { findings, awaiting = [] } }) => [...findings, ...awaiting]),
  );
}

export function needsReviewer({ verdict }: FileStatus): boolean {
  return verdict.state === 'unreviewed' || verdict.state === 'below-floor';
}
