import { firstById } from './read/blocks.js';
import type { Entry, Status } from './read/entry.js';
import type { LegacyItem } from './read/legacy.js';
import type { LedgerContent } from './read/parse.js';

export type Classification = Record<Status | 'unknown' | 'duplicated', string[]>;

/** The open set: no legacy items, and of a repeated id only the first entry. */
export function openEntries({ entries }: LedgerContent): Entry[] {
  return [...firstById(entries).values()].filter(({ status }) => status === 'open');
}

/** Entries and legacy items in the file's order; without `all`, those that are not done. */
export function listItems(content: LedgerContent, { all = false } = {}): (Entry | LegacyItem)[] {
  return [...content.entries, ...content.legacyItems]
    .filter(({ status }) => all || status !== 'done')
    .sort((a, b) => a.line - b.line);
}

/** Sorts ids by their entry's status. Those that the ledger has twice are also listed as `duplicated`. */
export function classifyIds({ entries }: LedgerContent, ids: Iterable<string>): Classification {
  const first = firstById(entries);
  const repeated = new Set(entries.filter((entry) => first.get(entry.id) !== entry).map(({ id }) => id));
  const sorted: Classification = { open: [], done: [], malformed: [], unknown: [], duplicated: [] };
  for (const id of new Set(ids)) {
    sorted[first.get(id)?.status ?? 'unknown'].push(id);
    if (repeated.has(id)) sorted.duplicated.push(id);
  }
  return sorted;
}
