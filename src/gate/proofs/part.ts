import diffSequences from 'diff-sequences';
import { ifPossible } from '../../platform/errors.js';

// A tenth of a second. Past it there is no proof, and the change gets a review.
const mostComparisons = 20_000_000;

/**
 * Whether a text lies between the two ends of a change: it has only the change's lines, in its order. That is so
 * if going by way of it adds and removes no more lines than the change itself does.
 */
export function liesBetween(before: string, part: string, after: string): boolean {
  const [start = [], middle = [], end = []] = [before, part, after].map(
    (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [],
  );
  const known = new Set([...start, ...end]);
  if (!middle.every((line) => known.has(line))) return false;
  return ifPossible(() => distance(start, middle) + distance(middle, end) === distance(start, end)) === true;
}

/** How many lines the shortest diff adds and removes. */
function distance(one: string[], other: string[]): number {
  // A line that the other side lacks is in no common run, and leaving it out makes the search short.
  const [a, b] = [sharedWith(one, other), sharedWith(other, one)];
  let comparisons = 0;
  let common = 0;
  const isCommon = (i: number, j: number): boolean => {
    if (++comparisons > mostComparisons) throw new Error('The texts are too far apart.');
    return a[i] === b[j];
  };
  diffSequences.default(a.length, b.length, isCommon, (length) => {
    common += length;
  });
  return one.length + other.length - 2 * common;
}

function sharedWith(lines: string[], other: string[]): string[] {
  const known = new Set(other);
  return lines.filter((line) => known.has(line));
}
