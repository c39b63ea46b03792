import path from 'node:path';
import { firstById } from './read/blocks.js';
import type { Entry, Status } from './read/entry.js';
import type { LegacyItem } from './read/legacy.js';
import type { LedgerContent } from './read/parse.js';
import { squeeze } from './text.js';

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

/** The open entries whose location names one of these repository paths, its bare name or a folder above it. */
export function openEntriesConcerning(content: LedgerContent, paths: string[]): Entry[] {
  const names = new Set(paths.map(squeeze).flatMap(namesFor));
  return openEntries(content).filter(
    ({ location }) => location !== 'n/a' && mentions(squeeze(location)).some((name) => names.has(name)),
  );
}

function namesFor(file: string): string[] {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  // A lone word such as `test` is more often prose than a folder, so it needs its slash.
  const nested = folders.slice(1).map((folder) => folder.slice(0, -1));
  return [file, path.posix.basename(file), ...folders, ...nested];
}

// A path can hold spaces and brackets, so the whole location and its code spans count beside its words.
function mentions(location: string): string[] {
  return [location, ...location.split('`'), ...location.split(/[ `,;()[\]"']/)].map((mention) =>
    mention.replace(/^\.\/|(?::|#L\d).*|\.$/g, ''),
  );
}
