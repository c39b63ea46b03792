import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { severities } from '../read/entry.js';

export interface NewEntry {
  title: string;
  /** With `sourceSpec`, the entry's identity: a second open entry with the same pair is not added. */
  origin: string;
  sourceSpec: string;
  reason: string;
  location?: string;
  /** `open`, the default, or `done YYYY-MM-DD`. */
  status?: string;
  /** `critical`, `high`, `medium` or `low`; `toSeverity` maps their aliases. */
  severity?: string;
}

export function checkEntry({ status = 'open', severity }: NewEntry): void {
  if (status.startsWith('done ')) {
    checkDate(status.slice('done '.length));
  } else if (status !== 'open') {
    throw usageError(`"${printable(status)}" is not a status.`, 'Use "open" or "done YYYY-MM-DD".');
  }
  if (severity && !severities.some((known) => known === severity)) {
    throw usageError(`"${printable(severity)}" is not a severity.`, `Use one of: ${severities.join(', ')}.`);
  }
}

export function checkDate(date: string): void {
  // `Date` rolls 30 February over into March and reads other spellings, so the day must survive a round trip.
  if (new Date(date).toJSON() !== `${date}T00:00:00.000Z` || date.length !== 'YYYY-MM-DD'.length) {
    throw usageError(`"${printable(date)}" is not a date.`, 'Give a real day as YYYY-MM-DD.');
  }
}

/** The local date, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
}
