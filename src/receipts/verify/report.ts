import type { GitPath } from '../../gate/change.js';
import type { GateState } from '../../gate/decision.js';
import { findingsOf, stateOf } from '../../gate/decision.js';
import {
  causeOf,
  describeNext,
  findingLine,
  listChanges,
  listCut,
  type Paint,
  paragraphs,
  plain,
} from '../../messages/lists.js';
import type { FindingReport } from '../../messages/status-report.js';
import {
  type ChangeReport,
  changeReport,
  displayPath,
  findingReport,
  kindOf,
} from '../../messages/status-report.js';
import { printable, printableLines } from '../../platform/printable.js';
import { usersShell } from '../../platform/shell.js';
import { count } from '../../platform/words.js';
import type { Judgement } from './judge-range.js';
import { lockoutAdvice } from './lockout.js';
import { describeOverride, formerSignersIn, type Override, overridesIn } from './overrides.js';

/** What `verify --json` prints. */
export interface Verification {
  /** `lockout` says that merging the range would leave a config or a signers file that cannot be used. */
  state: GateState | 'lockout';
  base: string;
  head: string;
  commits: number;
  /** What no valid receipt covers. */
  changes: Pick<ChangeReport, 'path' | 'state' | 'kind' | 'withheld' | 'owedBy' | 'approvals'>[];
  /** The blocking findings on those. */
  findings: FindingReport[];
  overrides: Override[];
  /** The valid receipts that were read. */
  receipts: { ref: string; commit: string; signer: string }[];
  /** Those that were read and count for nothing. */
  rejected: { ref: string; fault: string }[];
  /** Why the receipts of a remote other than the first were left out. */
  unreadable?: string[];
  /** The cause of a `lockout`. */
  fault?: string;
  /** A command for the author's clone, or null if nothing is left to do. */
  next: string | null;
  advice: string | null;
}

const mostListed = { changes: 200, rejected: 10 };

export function toVerification(ends: { base: string; head: string }, judgement: Judgement): Verification {
  const { base, head } = ends;
  const { commits, uncovered, accepted, rejected, unreadable, lockout, rules, unapproved } = judgement;
  const changes = owedChanges(judgement);
  const isOnlyUnapproved = uncovered.length === 0 && unapproved.length > 0;
  const state = lockout ? 'lockout' : isOnlyUnapproved ? 'unreviewed' : stateOf(uncovered);
  const [advice, next] = wayOut(ends, judgement, changes);
  const isDone = state === 'satisfied';
  return {
    state,
    base,
    head,
    commits: commits.length,
    changes,
    findings: findingsOf(uncovered).map((finding) => findingReport(finding, rules)),
    overrides: overridesIn(judgement),
    receipts: accepted.map(({ name, receipt, signer }) => ({ ref: name, commit: receipt.commit, signer })),
    rejected: rejected.map(({ name, fault }) => ({ ref: name, fault })),
    unreadable: unreadable.length > 0 ? unreadable : undefined,
    fault: lockout?.fault,
    next: isDone ? null : next,
    advice: isDone ? null : advice,
  };
}

function owedChanges({ uncovered, unapproved }: Judgement): Verification['changes'] {
  const byPath = new Map<GitPath, Verification['changes'][number]>();
  for (const file of uncovered) {
    const { path, state, kind, withheld, owedBy } = changeReport(file);
    byPath.set(file.change.path, { path, state, kind, withheld, owedBy });
  }
  for (const { change, shortfalls } of unapproved) {
    const alone = { path: displayPath(change.path), state: 'needs-approval', kind: kindOf(change) } as const;
    byPath.set(change.path, { ...(byPath.get(change.path) ?? alone), approvals: shortfalls });
  }
  return [...byPath.values()];
}

export function describeVerification(verification: Verification, paint: Paint = plain): string {
  const { changes, findings, overrides, rejected, unreadable = [], next, advice } = verification;
  return paragraphs(
    printable(headline(verification)),
    changes.length > 0 && listChanges(asStatus(changes), mostListed.changes, paint),
    findings.length > 0 && listCut(findings, mostListed.changes, (finding) => findingLine(finding, paint)),
    overrides.length > 0 &&
      `Closed without a fix:\n${listCut(overrides, mostListed.changes, (one) => printable(describeOverride(one)))}`,
    rejected.length > 0 &&
      `These receipts count for nothing:\n${listCut(rejected, mostListed.rejected, ({ ref, fault }) => `${ref} ${fault}`)}`,
    ...unreadable.map(printableLines),
    next && advice && describeNext(advice, next),
  );
}

export function headline({ state, commits, changes, receipts, fault }: Verification): string {
  if (fault) return `Not verified. ${fault}`;
  if (state !== 'satisfied') {
    return `Not verified: going by the valid receipts, ${causeOf(asStatus(changes))}.`;
  }
  const signers = [...new Set(receipts.map(({ signer }) => signer))].sort();
  const proof =
    receipts.length > 0 ? `, with ${count(receipts.length, 'receipt')} from ${signers.join(', ')}` : '';
  return `Verified ${count(commits, 'commit')}${proof}.`;
}

function asStatus(changes: Verification['changes']): ChangeReport[] {
  return changes.map((change) => ({ ...change, debt: false, findings: [] }));
}

function wayOut(
  { base, head }: Pick<Verification, 'base' | 'head'>,
  judgement: Judgement,
  changes: Verification['changes'],
): [advice: string, next: string] {
  const { lockout, onLanding, uncovered } = judgement;
  // The author's clone has seldom seen the base's newest commit, or one that the server made.
  const { inTurn, word } = usersShell();
  const onBase = (command: string): string => inTurn('git fetch', `git ${command} ${base.slice(0, 12)}`);
  if (lockout) return [lockoutAdvice, `${onBase('checkout')} -- ${lockout.files.map(word).join(' ')}`];
  if (onLanding && uncovered.length > 0) {
    return [
      'Only the merge would change this. Rebase, so that it can be reviewed, and push again',
      onBase('rebase'),
    ];
  }
  // With whole ids, `attest` can fetch what the clone lacks.
  const attest = `review-gate attest ${base}..${head}`;
  const left = formerSignersIn(judgement).join(', ');
  if (left) {
    return [
      `The key of ${left}, who signed for this work, is no longer listed. A person with a listed key reads it and vouches for it, in a terminal`,
      `${attest} --approve`,
    ];
  }
  if (changes.some(({ state }) => state === 'unreviewed' || state === 'below-floor')) {
    return ['In a clone with a listed key, get a review and publish its receipt', `${attest} --review`];
  }
  if (changes.some(({ state }) => state === 'findings')) {
    return [
      'Fix the findings and push again. Or a person with a listed key overrides them, in a terminal',
      `${attest} --approve`,
    ];
  }
  if (changes.some(({ approvals }) => approvals)) {
    return [
      'Each person who is to approve reads the diff, in a terminal of their own clone',
      `${attest} --approve`,
    ];
  }
  return ['A person with a listed key reads the diff and approves it, in a terminal', `${attest} --approve`];
}
