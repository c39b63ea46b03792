import { afterOf, keyOf } from '../../gate/change.js';
import type { Severity } from '../../gate/finding.js';
import { displayPath } from '../../messages/status-report.js';
import { type Ending, isCovered, type Receipt } from '../format/receipt.js';
import type { Accepted } from './collection.js';
import type { Judgement } from './judge-range.js';

/** A finding that ended with no reviewer saying that its fault is gone. */
export interface Override {
  id: string;
  severity: Severity;
  file?: string;
  line?: number;
  action: Exclude<Ending['action'], 'resolved'>;
  signer: string;
  reason?: string;
}

/** Those that bear on the range. The search by path also turns up the receipts of other work. */
export function receiptsOfRange(judgement: Judgement): Accepted[] {
  const isOfRange = rangeTest(judgement);
  return judgement.accepted.filter(({ receipt }) => isOfRange(receipt));
}

/** Those who signed for some of what is uncovered, with a key that is no longer listed. */
export function formerSignersIn(judgement: Judgement): string[] {
  const isOfRange = rangeTest(judgement);
  const owed = new Set(judgement.uncovered.map(({ change }) => change.path));
  const signers = judgement.rejected
    .flatMap(({ former }) => former ?? [])
    .filter(({ receipt }) => isOfRange(receipt) && receipt.changes.some(({ path }) => owed.has(path)))
    .map(({ signer }) => signer);
  return [...new Set(signers)].sort();
}

function rangeTest({ commits, changes, replays }: Judgement): (receipt: Receipt) => boolean {
  const files = [...changes.map(afterOf), ...replays.flatMap(({ replayOf }) => replayOf ?? [])];
  const versions = new Set(files.map(keyOf));
  return (receipt) =>
    commits.includes(receipt.commit) ||
    receipt.changes.some((entry) => isCovered(entry) && versions.has(keyOf(afterOf(entry))));
}

export function overridesIn(judgement: Judgement): Override[] {
  const { accepted } = judgement;
  const ids = new Set(receiptsOfRange(judgement).flatMap(({ findings }) => findings.map(({ id }) => id)));
  const all = accepted.flatMap(({ signer, findings }) =>
    findings.flatMap(({ id, severity, path, line, endings }) =>
      endings.flatMap(({ action, reason }) =>
        action !== 'resolved' && ids.has(id)
          ? { id, severity, file: path && displayPath(path), line, action, signer, reason }
          : [],
      ),
    ),
  );
  return [...new Map(all.map((one) => [`${one.id} ${one.action} ${one.signer}`, one])).values()];
}

export function describeOverride({ id, severity, file, line, action, signer, reason }: Override): string {
  const place = file === undefined ? '' : ` at ${file}${line ? `:${line}` : ''}`;
  return `${id} (${severity}${place}) was ${action} by ${signer}${reason ? `: ${reason}` : '.'}`;
}
