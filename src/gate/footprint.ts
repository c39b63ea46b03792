import { digest } from '../platform/digest.js';

/** A digest of a line, or of two lines that follow each other. Layout plays no part in it. */
export type Mark = string;

/** The marks of a text, each with its line number. */
export type Marks = ReadonlyMap<Mark, number>;

/** The marks at the two ends of a change. */
export interface ChangeMarks {
  before: Marks;
  after: Marks;
}

/** How to know a change again in another version of its file, with neither of its ends at hand. */
export interface Footprint {
  /** What it brought in. A deletion brings two lines together. */
  made: Mark[];
  /** What it took away. An insertion parts two lines, so changes that share one of these touch the same place. */
  lost: Mark[];
}

export const markDigits = 12;
const mostMarks = 256;

export function marksOf(text: string): Marks {
  const marks = new Map<Mark, number>();
  const lines = text.split('\n');
  let previous = '';
  lines.forEach((written, index) => {
    const line = written.replace(/\s+/g, '');
    if (line === '') return;
    // A lone brace is no sign of any change.
    if (/[\w\x80-\uffff]/.test(line)) marks.set(digest(line, markDigits), index + 1);
    marks.set(digest(`${previous}\n${line}`, markDigits), index + 1);
    previous = line;
  });
  return marks.set(digest(`${previous}\n`, markDigits), lines.length);
}

/** Of a large change, the part around `line` is kept. There is none of a change to layout or mode alone. */
export function footprintOf({ before, after }: ChangeMarks, line = 0): Footprint | undefined {
  const onlyIn = (marks: Marks, other: Marks): Mark[] =>
    [...marks]
      .filter(([mark]) => !other.has(mark))
      .sort(([, a], [, b]) => Math.abs(a - line) - Math.abs(b - line))
      .slice(0, mostMarks)
      .map(([mark]) => mark);
  const made = onlyIn(after, before);
  return made.length > 0 ? { made, lost: onlyIn(before, after) } : undefined;
}
