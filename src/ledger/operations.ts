import { readText } from './read/file.js';
import { type LedgerContent, parseLedger } from './read/parse.js';
import type { Appended, Decision } from './write/draft.js';
import { editLedger, type WriteOptions } from './write/edit.js';
import { findingsToEntries } from './write/findings.js';
import { checkDate, checkEntry, type NewEntry, today } from './write/validate.js';

/** Needs no lock, since a writer replaces the file in one step. */
export function readLedger(file: string): LedgerContent {
  return parseLedger(readText(file));
}

/** Adds an entry, unless an open one has the same origin and source. */
export async function appendEntry(
  file: string,
  entry: NewEntry,
  options: WriteOptions = {},
): Promise<Appended> {
  checkEntry(entry);
  return editLedger(file, options, (draft) => draft.append(entry, ['open']));
}

/** Files `{summary, evidence, location, severity}` items, except those filed before, even if since done. */
export async function appendFindings(
  file: string,
  { findings, sourceSpec }: { findings: readonly unknown[]; sourceSpec: string },
  options: WriteOptions = {},
): Promise<Appended[]> {
  const entries = findingsToEntries(findings, sourceSpec);
  return editLedger(file, options, (draft) => entries.map((entry) => draft.append(entry, ['open', 'done'])));
}

/** Closes those of the entries that are open, and returns their ids. */
export async function markDone(
  file: string,
  { ids, note, date = today() }: { ids: readonly string[]; note: string; date?: string },
  options: WriteOptions = {},
): Promise<string[]> {
  checkDate(date);
  return editLedger(file, options, (draft) => ids.filter((id) => draft.markDone(id, date, note)));
}

/** Notes a decision on an entry of any status. Returns false if there is no such entry. */
export async function recordDecision(
  file: string,
  { id, date = today(), ...decision }: Decision & { id: string; date?: string },
  options: WriteOptions = {},
): Promise<boolean> {
  checkDate(date);
  return editLedger(file, options, (draft) => draft.decide(id, date, decision));
}
