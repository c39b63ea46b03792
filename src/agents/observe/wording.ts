import type { Scope } from '../../check/work.js';
import type { OutsideOutcome } from '../../commands/outside.js';
import { causeOf, describeNext, findingLine, listCut, paragraphs } from '../../messages/lists.js';
import type { FindingReport } from '../../messages/status-report.js';
import { toGateError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { asData } from '../../review/fence.js';

/** Past 10,000 characters, Claude Code shows the model only a preview of what a hook says. */
export const longestContext = 9500;

const mostListed = 10;
const longestLine = 240;

export const rangeForDebt =
  'A file with unreviewed commits is covered only by a call that names their commit range.';

export function doesNotCount(reviewer: string, why: string): string {
  return `review-gate: this run of ${printable(reviewer)} does not count as a review. ${why}\n`;
}

export function causeAndRemedy(error: unknown): string {
  const { message, remedy = '' } = toGateError(error);
  return `${cut(printable(message), 600)}${/[.?…]$/.test(message) ? '' : '.'} ${printable(remedy)}`.trimEnd();
}

/** What a review that counts has covered, and what is left. */
export function describeOutcome(reviewer: string, scope: Scope, outcome: OutsideOutcome): string {
  const { report, moved, unshown, isPartial } = outcome;
  const { state, changes, findings, advice, next } = report;
  const standing = state === 'satisfied' ? 'All of it is covered.' : `Now ${causeOf(changes)}.`;
  const isBlocked = findings.some(({ blocking }) => blocking);
  return paragraphs(
    isPartial
      ? doesNotCount(
          reviewer,
          'Its reply was not the JSON alone. Its blocking findings count all the same.',
        ).trim()
      : `review-gate: this run of ${printable(reviewer)} counts as a review of ${subjectName(scope)}. ${standing}`,
    scope.kind === 'plan' && 'A call that is to review code names a commit range, or no plan.',
    scope.kind !== 'range' &&
      changes.some(({ debt, state }) => debt && state === 'unreviewed') &&
      rangeForDebt,
    moved.length > 0 &&
      `These changed while it ran, and are not covered by it:\n${listCut(moved, mostListed, shortLine)}`,
    unshown.length > 0 &&
      `It was not told of ${unshown.slice(0, mostListed).join(', ')}, so it does not cover the files that had them.`,
    findings.length > 0 && listFindings(findings),
    isBlocked &&
      'Once they are fixed, give the next review each id and title, and ask it to list the ids that are fixed in "resolved". Asking again with nothing changed resolves nothing.',
    !isBlocked && advice && next && describeNext(advice, next),
  );
}

export function listFindings(findings: FindingReport[]): string {
  const list = listCut(findings, mostListed, (finding) => cut(findingLine(finding), longestLine));
  return asData('Open findings', 'findings', list);
}

export function shortLine(text: string): string {
  return cut(printable(text), longestLine);
}

export function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

function subjectName(scope: Scope): string {
  if (scope.kind === 'plan') return `the plan ${shortLine(scope.file)}, and of no code`;
  if (scope.kind === 'range') {
    return `${scope.base.slice(0, 12)}..${scope.head.slice(0, 12)}, and of nothing else on disk`;
  }
  return scope.kind === 'staged' ? 'the staged changes' : 'the worktree';
}
