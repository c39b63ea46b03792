import { isBlank, trim } from '../text.js';
import { headingLevel, isFlatBullet, type SourceLine } from './lines.js';

/** The lines of one entry. */
export interface Block {
  id: string;
  title: string;
  heading: SourceLine;
  body: SourceLine[];
  statusLine?: SourceLine;
}

export function findBlocks(lines: SourceLine[]): Block[] {
  const headings = lines.filter(headingLevel);
  return headings.flatMap((heading, index) => {
    const name = parseHeading(heading.text);
    if (!name) return [];
    const next = headings[index + 1];
    const below = lines.slice(heading.number, next && next.number - 1);
    return { ...name, heading, ...cutAtFlatBullet(below) };
  });
}

export function parseHeading(text: string): { id: string; title: string } | undefined {
  const [, id, title = ''] = /^### (DW-\d+): (.*)/s.exec(text) ?? [];
  return id && !isBlank(title) ? { id, title: trim(title) } : undefined;
}

/** The number in a heading that starts with an id, however malformed the rest of it is. */
export function headingNumber(line: SourceLine): bigint | undefined {
  const digits = headingLevel(line) && /^ *#+[ \t*~[]+DW-(\d+)/.exec(line.text)?.[1];
  return digits ? BigInt(digits) : undefined;
}

/** What follows the colon on each line of a field, untrimmed. */
export function fieldValues({ body }: Block, name: string): string[] {
  return body.filter((line) => isField(line, name)).map(({ text }) => text.slice(name.length + 1));
}

export function lastFilledLine({ heading, body }: Block): SourceLine {
  return body.findLast(({ text }) => !isBlank(text)) ?? heading;
}

/** Where an id is used twice, the first entry is the one that counts. */
export function firstById<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  const first = new Map<string, Item>();
  for (const item of items) if (!first.has(item.id)) first.set(item.id, item);
  return first;
}

function cutAtFlatBullet(lines: SourceLine[]): Pick<Block, 'body' | 'statusLine'> {
  const statusIndex = lines.findIndex((line) => isField(line, 'status'));
  const end = lines.findIndex((line, index) => index > statusIndex && isFlatBullet(line));
  return { body: end === -1 ? lines : lines.slice(0, end), statusLine: lines[statusIndex] };
}

function isField({ text, fenced }: SourceLine, name: string): boolean {
  return !fenced && text.startsWith(`${name}:`);
}
