import { findingsOn } from '../check/findings.js';
import type { Session } from '../check/session.js';
import { afterOf, type Change } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import type { RulesByPath } from '../gate/path-rules.js';
import { withoutHolds } from '../gate/record.js';
import { findingReport } from '../messages/status-report.js';
import type { StoredRecord } from '../state/records.js';
import { type DiffLine, diffLines } from './diff-lines.js';
import type { ReportedFile, ReportedFinding } from './report.js';

interface Sources {
  /** The newest first. */
  records: StoredRecord[];
  open: Finding[];
  files: ReportedFile[];
  /** Ledger entries, by the finding that they hold. */
  entries: Map<string, string>;
  rules: RulesByPath;
}

type Fate = Pick<ReportedFinding, 'status' | 'closedBy' | 'reason' | 'entry'>;

/** Every finding that the work has had, with what became of it. */
export function describeFindings(sources: Sources): ReportedFinding[] {
  const { records, open, files, rules } = sources;
  const fates = fatesOf(sources);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const raised = records
    .toReversed()
    .flatMap((record) => (record.kind === 'review' ? record.findings : []))
    .map(withoutHolds);
  const findings = distinctFindings([...raised, ...open]).map((stored): ReportedFinding => {
    const finding = findingReport(stored, rules);
    const fate = fates.get(finding.id) ?? { status: 'outdated' };
    const isGone = fate.status === 'resolved' || fate.status === 'outdated';
    const lines = isGone ? [] : diffLines(byPath.get(finding.file ?? '')?.diff ?? '');
    return { ...finding, ...fate, currentLine: locate(finding, lines) };
  });
  return findings.sort((a, b) => Number(b.status === 'open') - Number(a.status === 'open'));
}

/** Those that the gate holds against these items, and those on committed files, of which it has no more to say. */
export function openOn(session: Session, changes: Change[], items: FileStatus[]): Finding[] {
  const judged = new Set(items.map(({ change }) => change.path));
  const committed = changes.filter(({ path }) => !judged.has(path)).map(afterOf);
  return distinctFindings([...findingsOf(items), ...findingsOn(session, committed)]);
}

function fatesOf({ records, open, entries }: Sources): Map<string, Fate> {
  const fates = new Map<string, Fate>();
  for (const record of records.toReversed()) {
    if (record.kind === 'closure') {
      const { action, finding, by, reason } = record;
      const status = action === 'defer' ? 'deferred' : 'dismissed';
      fates.set(finding.id, {
        status,
        closedBy: by,
        reason: reason || undefined,
        entry: entries.get(finding.id),
      });
    } else if (record.kind === 'review') {
      const status = record.source === 'approve' ? 'overridden' : 'resolved';
      for (const { id } of record.resolved) {
        fates.set(id, { status, closedBy: record.reviewer, reason: record.note });
      }
    }
  }
  for (const { id } of open) fates.set(id, { status: 'open' });
  return fates;
}

/** Edits move lines, so a finding goes to the nearest one that still reads as its excerpt has it. */
function locate(
  { line = 0, excerpt = '' }: Pick<Finding, 'line' | 'excerpt'>,
  lines: DiffLine[],
): number | undefined {
  // The excerpt was masked in another run, which gave other numbers.
  const unnumbered = (text: string): string => text.replace(/\[secret \d+\]/g, '[secret]');
  const quoted = /(?:^|\n)> +\d+ \| ?([^\n]*)/.exec(unnumbered(excerpt))?.[1];
  if (quoted === undefined) return undefined;
  const reads = (text: string): boolean =>
    text.trimEnd() === quoted || (quoted.endsWith('…') && text.startsWith(quoted.slice(0, -1)));
  return lines
    .flatMap(({ text, after }) => (after !== undefined && reads(unnumbered(text)) ? after : []))
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}
