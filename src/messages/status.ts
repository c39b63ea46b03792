import { isSatisfied } from '../gate/verdict.js';
import { printable } from '../platform/printable.js';
import { count } from '../platform/words.js';
import {
  causeOf,
  describeFinding,
  describeNext,
  joinRenames,
  listChanges,
  listCut,
  type Paint,
  paragraphs,
  plain,
  withheldReasons,
} from './lists.js';
import type { StatusReport } from './status-report.js';

const mostListed = 40;

export function describeStatus(report: StatusReport, paint: Paint = plain): string {
  const { changes, findings, withheld, debt, advice, next } = report;
  // What needs doing comes first, so that a long list is cut at what does not.
  const sorted = changes.toSorted((a, b) => Number(isSatisfied(a)) - Number(isSatisfied(b)));
  return paragraphs(
    paint('bold', headline(report)),
    changes.length > 0 && listChanges(sorted, mostListed, paint),
    withheld.length > 0 &&
      `Untracked, and never sent to a reviewer:\n${listCut(withheld, 10, ({ path, reason }) => `${printable(path)} (${reason && withheldReasons[reason]})`)}`,
    ...findings.map((finding) => describeFinding(finding, paint)),
    changes.some(({ basis }) => basis === 'part') &&
      'A part may be committed. It stops the push until the rest follows.',
    debt.length > 0 && debtNote(report),
    advice && next && describeNext(advice, next),
  );
}

function headline({ state, changes }: StatusReport): string {
  if (state !== 'satisfied') return `${causeOf(changes)}.`;
  return changes.length === 0
    ? 'Nothing to review.'
    : `Satisfied: ${count(joinRenames(changes).length, 'change')} covered.`;
}

function debtNote({ state }: StatusReport): string {
  const note = 'Debt is committed work that no review covers as it stands. It stops the push';
  return state === 'satisfied' ? `${note} until these changes are committed.` : `${note}.`;
}
