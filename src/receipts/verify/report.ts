import { type GateState, stateOf } from '../../gate/file-status.js';
import {
  causeOf,
  describeNext,
  listChanges,
  listCut,
  type Paint,
  paragraphs,
  plain,
} from '../../messages/lists.js';
import { type ChangeReport, changeReport } from '../../messages/status-report.js';
import { printable } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import type { Judgement } from './judge-range.js';

/** What `verify --json` prints. */
export interface Verification {
  state: GateState;
  base: string;
  head: string;
  commits: number;
  /** What no valid receipt covers. */
  changes: Pick<ChangeReport, 'path' | 'state' | 'kind' | 'withheld'>[];
  /** The valid receipts that were read. */
  receipts: { ref: string; commit: string; signer: string }[];
  /** Those that were read and count for nothing. */
  rejected: { ref: string; fault: string }[];
  /** A command for the author's clone, or null if nothing is left to do. */
  next: string | null;
  advice: string | null;
}

const mostListed = { changes: 200, rejected: 10 };

export function toVerification(ends: { base: string; head: string }, judgement: Judgement): Verification {
  const { base, head } = ends;
  const { commits, uncovered, onLanding, accepted, rejected } = judgement;
  const changes = uncovered
    .map(changeReport)
    .map(({ path, state, kind, withheld }) => ({ path, state, kind, withheld }));
  const state = stateOf(uncovered);
  const [advice, next] = onLanding
    ? [
        'Only the merge would change this. Rebase, so that it can be reviewed, and push again',
        `git rebase ${base.slice(0, 12)}`,
      ]
    : remedyFor(changes, `review-gate attest ${base.slice(0, 12)}..${head.slice(0, 12)}`);
  const isDone = state === 'satisfied';
  return {
    state,
    base,
    head,
    commits,
    changes,
    receipts: accepted.map(({ name, commit, signer }) => ({ ref: name, commit, signer })),
    rejected: rejected.map(({ name, fault }) => ({ ref: name, fault })),
    // The author's clone has seldom seen the base's newest commit, or one that the server made.
    next: isDone ? null : `git fetch && ${next}`,
    advice: isDone ? null : advice,
  };
}

export function describeVerification(verification: Verification, paint: Paint = plain): string {
  const { changes, rejected, next, advice } = verification;
  return paragraphs(
    printable(headline(verification)),
    changes.length > 0 && listChanges(asStatus(changes), mostListed.changes, paint),
    rejected.length > 0 &&
      `These receipts count for nothing:\n${listCut(rejected, mostListed.rejected, ({ ref, fault }) => `${ref} ${fault}`)}`,
    next && advice && describeNext(advice, next),
  );
}

export function headline({ state, commits, changes, receipts }: Verification): string {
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

function remedyFor(changes: Verification['changes'], attest: string): [advice: string, next: string] {
  if (changes.some(({ state }) => state === 'unreviewed' || state === 'below-floor')) {
    return ['In a clone with a listed key, get a review and publish its receipt', `${attest} --review`];
  }
  if (changes.some(({ state }) => state === 'findings')) {
    return [
      'Fix the findings and push again. Or a person with a listed key overrides them, in a terminal',
      `${attest} --approve`,
    ];
  }
  return ['A person with a listed key reads the diff and approves it, in a terminal', `${attest} --approve`];
}
