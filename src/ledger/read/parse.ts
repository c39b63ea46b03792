import { words } from '../text.js';
import { type Block, fieldValues, findBlocks, firstById, headingNumber, parseHeading } from './blocks.js';
import { type Entry, statusOf, toEntry } from './entry.js';
import { findLegacyItems, type LegacyItem } from './legacy.js';
import { type SourceLine, splitLines } from './lines.js';

export interface LedgerContent {
  /** In the file's order, repeated ids included. */
  entries: Entry[];
  legacyItems: LegacyItem[];
  nextId: string;
  /** What a person probably meant as an entry, but does not count as one. Safe to print. */
  warnings: string[];
}

export interface Outline {
  byteOrderMark: string;
  lines: SourceLine[];
  blocks: Block[];
}

export function parseLedger(text: string): LedgerContent {
  const outline = parseOutline(text);
  return {
    entries: outline.blocks.map(toEntry),
    legacyItems: findLegacyItems(outline.lines, outline.blocks),
    nextId: `DW-${highestNumber(outline) + 1n}`,
    warnings: findWarnings(outline),
  };
}

export function parseOutline(text: string): Outline {
  const byteOrderMark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const lines = splitLines(text.slice(byteOrderMark.length));
  return { byteOrderMark, lines, blocks: findBlocks(lines) };
}

export function highestNumber({ lines }: Outline): bigint {
  let highest = 0n;
  for (const line of lines) {
    const number = headingNumber(line) ?? 0n;
    if (number > highest) highest = number;
  }
  return highest;
}

export function findWarnings({ lines, blocks }: Outline): string[] {
  const first = firstById(blocks);
  return lines.flatMap((line) => {
    const problem = problemOf(line, first);
    return problem ? `Line ${line.number} of the ledger: ${problem}` : [];
  });
}

function problemOf(line: SourceLine, first: Map<string, Block>): string | undefined {
  const id = parseHeading(line.text)?.id;
  if (!id) {
    if (headingNumber(line) === undefined) return undefined;
    return 'this heading starts no entry. Write it as "### DW-<number>: <title>".';
  }
  const block = first.get(id);
  if (!block) return `${id} is hidden by a code fence. Look for a stray \`\`\` or ~~~ above it.`;
  if (line.fenced) return undefined;
  if (block.heading === line) {
    // A merge leaves this where one side closed the entry and the other recorded a decision.
    const isAlsoDone = fieldValues(block, 'status').some((status) => words(status)[0] === 'done');
    return isAlsoDone && statusOf(block) === 'open'
      ? `${id} is both open and done, and counts as open.`
      : undefined;
  }
  return `${id} is already on line ${block.heading.number}, and only that entry counts.`;
}
