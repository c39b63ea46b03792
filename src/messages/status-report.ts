import type { Assessment } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import type { Session } from '../check/session.js';
import type { Shortfall } from '../gate/approvals.js';
import { absent, type Change, type GitPath, pathBytes, pathText } from '../gate/change.js';
import type { FileStatus, GateState } from '../gate/decision.js';
import { findingsOf, needsReviewer } from '../gate/decision.js';
import { planFolder } from '../gate/exempt.js';
import type { Finding } from '../gate/finding.js';
import type { RulesByPath } from '../gate/path-rules.js';
import { blocks } from '../gate/path-rules.js';
import { policyFile } from '../gate/policy.js';
import { escapeBytes } from '../gate/text.js';
import type { ChangeState } from '../gate/verdict.js';
import { basisOf } from '../gate/verdict.js';
import type { Unread, Withheld } from '../gate/withheld.js';
import { nextStep } from './next-step.js';
import { ownCommand } from './own-command.js';

export interface ChangeReport {
  path: string;
  state: ChangeState;
  kind: 'added' | 'modified' | 'deleted' | 'conflict';
  /** What covers it: a review, others' published work, or a proof. */
  basis?: ReturnType<typeof basisOf>;
  /** For a new file, the deleted one that it is a rename of. That is listed too. */
  renamedFrom?: string;
  /** Some of it is committed already, and stops the push. */
  debt: boolean;
  withheld?: Withheld;
  /** The reviewers that rules name, and that have yet to look. */
  owedBy?: string[];
  /** The approvals that `verify` still asks for. */
  approvals?: Shortfall[];
  /** The ids of the findings that are open on it. */
  findings: string[];
}

export interface FindingReport extends Omit<Finding, 'path' | 'alsoOn'> {
  file?: string;
  blocking: boolean;
}

/** What `status --json` prints. */
export interface StatusReport {
  state: GateState;
  /** Null for a commit or a plan. */
  fingerprint: string | null;
  changes: ChangeReport[];
  /** The paths that stop a push of HEAD as it is. */
  debt: string[];
  /** Untracked files that no model is shown. */
  withheld: { path: string; reason?: Withheld | Unread }[];
  findings: FindingReport[];
  /** A command that works as printed, or null if nothing is left to do. */
  next: string | null;
  advice: string | null;
  warnings: string[];
}

function statusReport(session: Session, assessment: Assessment, warnings: string[]): StatusReport {
  const { state, snapshot, items, base, scope, paths } = assessment;
  const { config } = base.policy;
  const next = nextStep(session, { items, config, scope, paths });
  return {
    state,
    fingerprint: snapshot?.fingerprint.id ?? null,
    changes: items.map(changeReport),
    debt: base.debt.changes().map(({ path }) => displayPath(path)),
    withheld: [
      ...assessment.setAside.map(({ change, withheld }) => ({ path: change.path, reason: withheld })),
      ...(snapshot?.unread ?? []),
    ].map(({ path, reason }) => ({ path: displayPath(path), reason })),
    findings: findingsOf(items).map((finding) => findingReport(finding, base.policy.rules)),
    next: next?.command ?? null,
    advice: next?.advice ?? null,
    warnings: [...warnings, ...recordWarnings(session)],
  };
}

export function changeReport(item: FileStatus): ChangeReport {
  const { change, verdict, isDebt, withheld } = item;
  const findings = findingsOf([item]).map(({ id }) => id);
  return {
    path: displayPath(change.path),
    state: verdict.state,
    kind: kindOf(change),
    basis: verdict.state === 'covered' ? basisOf(verdict) : undefined,
    renamedFrom: item.renamedFrom && displayPath(item.renamedFrom.path),
    debt: isDebt,
    withheld,
    owedBy: needsReviewer(item) && verdict.owedBy?.length ? verdict.owedBy : undefined,
    findings,
  };
}

export function findingReport(stored: Finding, rules: RulesByPath): FindingReport {
  const { path, alsoOn: _, ...finding } = stored;
  return { ...finding, file: path && displayPath(path), blocking: blocks(stored, rules) };
}

export function displayPath(path: GitPath): string {
  const name = escapeBytes(pathBytes(path));
  return name.startsWith(planFolder) ? name.slice(planFolder.length).replaceAll('^/', '../') : name;
}

/** Says why a review that was made no longer counts. */
export function recordWarnings(session: Session): string[] {
  return [...session.records.faults].slice(0, 3).map(([id, fault]) => {
    const remedy =
      fault === 'is damaged'
        ? 'A fresh review replaces it.'
        : `Upgrade, then run: ${ownCommand(session)} init`;
    return `The record ${session.records.fileOf(id)} ${fault}, and counts for nothing. ${remedy}`;
  });
}

export function kindOf({ before, after, conflicted }: Change): ChangeReport['kind'] {
  if (conflicted) return 'conflict';
  if (before === absent) return 'added';
  return after === absent ? 'deleted' : 'modified';
}

export function reportOn(session: Session, assessment: Assessment, warnings: string[] = []): StatusReport {
  return statusReport(session, assessment, [
    ...warnings,
    ...policyWarnings(session, assessment),
    ...indexWarnings(assessment),
  ]);
}

export function policyWarnings(session: Session, { base }: Assessment): string[] {
  const onDisk = configOnDisk(session.repo);
  if (!onDisk || JSON.stringify(onDisk) === JSON.stringify(base.policy.config)) return [];
  return [
    `The edit to ${policyFile} has not taken effect yet. It does once a person has approved it and it is committed.`,
  ];
}

/** The worktree is satisfied, and yet a plain `git commit` would be refused. */
function indexWarnings({ staleInIndex: [first, ...others] }: Assessment): string[] {
  if (first === undefined) return [];
  const files = others.length === 0 ? pathText(first) : `${pathText(first)} and ${others.length} more`;
  return [
    `The index holds an earlier version of ${files}, which is not covered. Stage the reviewed one before you commit.`,
  ];
}
