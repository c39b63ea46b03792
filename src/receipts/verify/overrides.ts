import { afterOf, keyOf } from '../../gate/change.js';
import type { Severity } from '../../gate/finding.js';
import { displayPath } from '../../messages/status-report.js';
import type { Ending } from '../format/receipt.js';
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
export function overridesIn({ accepted, commits, changes, replays }: Judgement): Override[] {
  const files = [...changes.map(afterOf), ...replays.flatMap(({ replayOf }) => replayOf ?? [])];
  const versions = new Set(files.map(keyOf));
  const isOfRange = ({ receipt, entries }: Accepted): boolean =>
    commits.includes(receipt.commit) || entries.some((entry) => versions.has(keyOf(afterOf(entry))));
  const ids = new Set(accepted.filter(isOfRange).flatMap(({ findings }) => findings.map(({ id }) => id)));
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
