import { type Place, type Session, withSession } from '../check/session.js';
import { type Summary, totalUp } from '../gate/summary.js';
import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { activityOf, collectSince } from '../receipts/audit/activity.js';
import { missingReceipts, openArchive } from '../receipts/import.js';
import type { Collection } from '../receipts/verify/collection.js';
import { activityIn } from '../review/activity.js';

export const summarySources = ['clone', 'receipts'] as const;

export interface SummaryOptions extends Place {
  /** A day, which starts at midnight here, or a time in ISO 8601. */
  since?: string;
  /** By default both, where the project has receipts. */
  from?: (typeof summarySources)[number];
}

/** What `log --summary --json` prints. */
export interface LogSummary extends Summary {
  since: string | null;
  /** Whether this clone's own records were counted. */
  clone: boolean;
  /** Null if none were looked for. Those `withoutCalls` add findings, but no reviews, time or tokens. */
  receipts: { valid: number; withoutCalls: number; rejected: number } | null;
  warnings: string[];
}

export function summarizeLog({ since: typed, from, ...place }: SummaryOptions = {}): Promise<LogSummary> {
  return withSession({ ...place, network: true }, async (session) => {
    const { records } = session;
    const since = typed === undefined ? 0 : parseDate(typed);
    const warnings: string[] = [];
    const collection =
      from === 'clone'
        ? undefined
        : await receiptsSince(session, since, from === 'receipts').catch((error: unknown) => {
            if (from) throw error;
            return void warnings.push(missingReceipts(error));
          });
    const clone = from !== 'receipts';
    const own = activityIn(records, clone ? [...records.newestFirst()] : []);
    const accepted = collection?.accepted ?? [];
    const recent = accepted.filter(({ receipt }) => receipt.time >= since);
    const receipts = collection && {
      valid: recent.length,
      withoutCalls: recent.filter(({ receipt }) => !receipt.reviews).length,
      rejected: collection.rejected.length,
    };
    return {
      since: typed === undefined ? null : new Date(since).toISOString(),
      clone,
      receipts: receipts ?? null,
      ...totalUp([own, ...accepted.map(activityOf)], since),
      warnings,
    };
  });
}

async function receiptsSince(
  session: Session,
  since: number,
  isRequired: boolean,
): Promise<Collection | undefined> {
  const collection = await openArchive(session, { impatient: !isRequired });
  if (collection) await collectSince(collection, since);
  else if (isRequired) {
    throw usageError('This project has not opted in to receipts, or has no remote.', 'Leave out --from.');
  }
  return collection;
}

/** `Date` and git both make something of any text, and of the 30th of February. */
function parseDate(text: string): number {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text.trim()) ?? [];
  const parsed = Date.parse(`${day}T${time}`);
  if (day && !Number.isNaN(parsed) && new Date(day).toISOString().startsWith(day)) return parsed;
  throw usageError(
    `"${printable(text)}" is not a date.`,
    'Write it as YYYY-MM-DD, with a time if you like: 2026-03-01, or 2026-03-01T09:30Z.',
  );
}
