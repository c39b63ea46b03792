import { digest } from '../../platform/digest.js';
import { unavailableError } from '../../platform/errors.js';
import { type Block, fieldValues, firstById, lastFilledLine, parseHeading } from '../read/blocks.js';
import { type Status, statusOf } from '../read/entry.js';
import { checkSize } from '../read/file.js';
import { headingLevel, type SourceLine } from '../read/lines.js';
import { findWarnings, highestNumber, type Outline, parseOutline } from '../read/parse.js';
import { isBlank, oneLine, trim } from '../text.js';
import { type Line, line, Patch } from './patch.js';
import type { NewEntry } from './validate.js';

export interface Appended {
  /** The new entry's id, or that of the twin which made it needless. */
  id: string;
  added: boolean;
}

export interface Decision {
  label: string;
  detail?: string;
}

/** The operations on a ledger's text, in memory. Dates, statuses and severities arrive validated. */
export class Draft {
  private readonly patch: Patch;
  private readonly blocks: Map<string, Block>;
  private readonly statuses = new Map<string, Status>();
  private readonly twins = new Twins();
  private readonly lastSection: SourceLine[];
  private highest: bigint;

  /** With `concurrent`, entries are filed so that they merge with those of other branches. */
  constructor(
    private readonly original: string,
    private readonly concurrent = false,
  ) {
    const outline = parseOutline(original);
    this.patch = new Patch(outline);
    this.blocks = firstById(outline.blocks);
    this.highest = highestNumber(outline);
    const headings = outline.lines.filter(headingLevel);
    this.lastSection = headings.slice(headings.findLastIndex(({ text }) => !parseHeading(text)) + 1);
    for (const [id, block] of this.blocks) {
      this.statuses.set(id, statusOf(block));
      this.twins.add(id, fieldValues(block, 'origin'), fieldValues(block, 'source_spec'));
    }
  }

  /** Adds an entry, unless it has a twin with one of the `blocking` statuses. */
  append(entry: NewEntry, blocking: Status[]): Appended {
    const twin = this.twins
      .find(entry.origin, entry.sourceSpec)
      .find((id) => blocking.some((status) => status === this.statuses.get(id)));
    if (twin) return { id: twin, added: false };

    const number = this.concurrent ? this.ownNumber(entry) : ++this.highest;
    const id = `DW-${number}`;
    // Above any entry, two branches seldom meet, and never at a status line that one of them has changed.
    const heading = this.concurrent ? this.lastSection[Number(number) % this.lastSection.length] : undefined;
    this.patch.add(renderEntry(id, entry, this.concurrent), heading);
    this.statuses.set(id, entry.status?.startsWith('done') ? 'done' : 'open');
    this.twins.add(id, [oneLine(entry.origin)], [oneLine(entry.sourceSpec)]);
    return { id, added: true };
  }

  markDone(id: string, date: string, note: string): boolean {
    const statusLine = this.blocks.get(id)?.statusLine;
    if (!statusLine || this.statuses.get(id) !== 'open') return false;
    this.patch.replace(statusLine, line`status: done ${date}`);
    this.patch.insertUnder(statusLine, line`resolution: ${note}`);
    this.statuses.set(id, 'done');
    return true;
  }

  decide(id: string, date: string, { label, detail = '' }: Decision): boolean {
    const block = this.blocks.get(id);
    if (!block) return false;
    this.patch.insertUnder(
      block.statusLine ?? lastFilledLine(block),
      oneLine(detail) ? line`decision: ${date} ${label} — ${detail}` : line`decision: ${date} ${label}`,
    );
    return true;
  }

  /** The new text, checked by reading it back, or nothing if there is no change. */
  finish(): { text: string; warnings: string[] } | undefined {
    const text = this.patch.apply();
    if (text === this.original) return undefined;
    checkSize(Buffer.byteLength(text));
    const outline = parseOutline(text);
    checkReadBack(outline, this.statuses);
    return { text, warnings: findWarnings(outline) };
  }

  /** Six digits from what makes an entry itself, so that only twins get the same ones on two branches. */
  private ownNumber({ origin, sourceSpec }: NewEntry): bigint {
    let number = 100_000n + (BigInt(`0x${digest(JSON.stringify([origin, sourceSpec]), 12)}`) % 900_000n);
    while (this.original.includes(`DW-${number}`) || this.statuses.has(`DW-${number}`)) number += 1n;
    return number;
  }
}

function renderEntry(id: string, entry: NewEntry, concurrent: boolean): Line[] {
  const { title, origin, sourceSpec, reason, severity, location = '', status = 'open' } = entry;
  const heading = line`### ${id}: ${isBlank(title) ? `(untitled ${id})` : title}`;
  const from = line`origin: ${origin}`;
  const where = line`location: ${isBlank(location) ? 'n/a' : location}`;
  const source = line`source_spec: \`${sourceSpec}\``;
  const weight = severity ? [line`severity: ${severity}`] : [];
  const why = line`reason: ${reason}`;
  if (!concurrent) return [heading, from, where, source, ...weight, why, line`status: ${status}`];
  // Of two entries added in one place, git keeps one copy of a common last line, or of four common lines
  // in a row. So the lines in which they must differ go at both ends and in the middle. The status
  // has the id so that git cannot take it for that of an entry which the same branch has closed.
  return [heading, where, ...weight, source, from, why, line`status: ${status} (${id})`, line`id: ${id}`];
}

function checkReadBack({ blocks }: Outline, intended: Map<string, Status>): void {
  const found = firstById(blocks);
  for (const [id, status] of intended) {
    const block = found.get(id);
    if (!block || statusOf(block) !== status) {
      throw unavailableError(`${id} would not read back as ${status}, so the ledger was left as it was.`);
    }
  }
}

interface Candidate {
  id: string;
  sourceSpecs: Set<string>;
}

/** Finds the entry that already has a given origin and source. */
class Twins {
  private readonly byOrigin = new Map<string, Candidate[]>();

  /** Takes the values of an entry's `origin:` and `source_spec:` lines. */
  add(id: string, origins: string[], sourceSpecs: string[]): void {
    const candidate = { id, sourceSpecs: readings(sourceSpecs) };
    for (const origin of readings(origins)) {
      const candidates = this.byOrigin.get(origin) ?? [];
      candidates.push(candidate);
      this.byOrigin.set(origin, candidates);
    }
  }

  /** The ids of the entries that match, in the order they were added. */
  find(origin: string, sourceSpec: string): string[] {
    const wanted = unpad(oneLine(sourceSpec));
    const candidates = this.byOrigin.get(unpad(oneLine(origin))) ?? [];
    return candidates.filter(({ sourceSpecs }) => sourceSpecs.has(wanted)).map(({ id }) => id);
  }
}

// A backtick at either end may be quoting or part of the value, so both readings count.
function readings(values: string[]): Set<string> {
  return new Set(
    values
      .map(unpad)
      .flatMap((value) => [value, value.replace(/^`/, '')])
      .flatMap((value) => [value, value.replace(/`$/, '')])
      .map(unpad),
  );
}

function unpad(value: string): string {
  return trim(value, /[ \t]/);
}
