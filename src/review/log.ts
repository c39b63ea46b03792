import { type Place, withSession } from '../check/session.js';
import { distinctFindings } from '../gate/finding.js';
import type { Closure, Cost, Review, ToolUse } from '../gate/record.js';
import { displayPath } from '../messages/status-report.js';
import { type Records, type StoredRecord, timeOf } from '../state/records.js';
import { totalCost } from './cost.js';

/** A round of review, with its batches added up, or the closing of a finding. */
export interface LogEntry extends Partial<Omit<Cost, 'tools'>> {
  at: string;
  /** How it was recorded. */
  kind: Review['source'] | Closure['action'];
  reviewer?: string;
  /** Who dismissed or deferred. */
  by?: string;
  /** Whose receipt it was read from. */
  signer?: string;
  /** Empty for the main worktree. */
  worktree: string;
  files: string[];
  findings: { id: string; severity: string; title: string }[];
  resolved: string[];
  note?: string;
  /** What the reviewer read through its tools. */
  tools?: Omit<ToolUse, 'files'> & { files: string[] };
}

/** The latest reviews, approvals, dismissals and deferrals in this clone, the newest first. */
export function log({ limit = 20, ...place }: Place & { limit?: number } = {}): Promise<LogEntry[]> {
  return withSession(place, async ({ records }) => toLog(ownRecords(records), limit));
}

function* ownRecords(records: Records): Generator<StoredRecord> {
  for (const record of records.newestFirst()) if (!record.receipt) yield record;
}

export function toLog(records: Iterable<StoredRecord>, limit = Number.POSITIVE_INFINITY): LogEntry[] {
  const groups = new Map<string, (StoredRecord<Review> | StoredRecord<Closure>)[]>();
  for (const record of records) {
    if (record.kind === 'derivation') continue;
    const key = record.kind === 'review' ? record.round : record.id;
    if (!groups.has(key) && groups.size === limit) break;
    groups.set(key, [...(groups.get(key) ?? []), record]);
  }
  return [...groups.values()].map((group) => {
    const latest = group[0] as (typeof group)[number];
    const stamp = {
      at: timeOf(latest.id).toISOString(),
      worktree: latest.receipt ? '' : latest.worktree.replace(/^worktrees\//, ''),
      signer: latest.receipt?.signer,
    };
    return {
      ...stamp,
      ...(latest.kind === 'closure' ? closureEntry(latest) : roundEntry(group as Review[])),
    };
  });
}

type Entry = Omit<LogEntry, 'at' | 'worktree'>;

function closureEntry({ action, finding: { id, severity, title, path }, by, reason }: Closure): Entry {
  return {
    kind: action,
    by,
    files: path ? [displayPath(path)] : [],
    findings: [{ id, severity, title }],
    resolved: [],
    note: reason || undefined,
  };
}

function roundEntry(batches: Review[]): Entry {
  const { source, reviewer, note } = batches[0] as Review;
  const cost = totalCost(batches.flatMap((batch) => batch.cost ?? []));
  return {
    kind: source,
    reviewer,
    files: batches.flatMap(({ changes }) => changes.map(({ path }) => displayPath(path))).sort(),
    findings: distinctFindings(batches.flatMap(({ findings }) => findings)).map(
      ({ id, severity, title }) => ({ id, severity, title }),
    ),
    resolved: [...new Set(batches.flatMap(({ resolved }) => resolved.map(({ id }) => id)))],
    note,
    ...cost,
    tools: cost?.tools && { ...cost.tools, files: cost.tools.files.map(displayPath).sort() },
  };
}
