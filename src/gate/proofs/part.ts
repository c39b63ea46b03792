import { diffArrays } from 'diff';

// The search is quadratic in this. Past it there is no proof, and the change gets a review.
const mostMovedLines = 2000;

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
  return distance(start, middle) + distance(middle, end) === distance(start, end);
}

/** How many lines the shortest diff adds and removes. Not a number, if the search was given up. */
function distance(one: string[], other: string[]): number {
  // A line that the other side lacks is in no common run, and leaving it out makes the search short.
  const runs = diffArrays(sharedWith(one, other), sharedWith(other, one), { maxEditLength: mostMovedLines });
  const common = runs?.reduce((sum, { added, removed, count }) => (added || removed ? sum : sum + count), 0);
  return one.length + other.length - 2 * (common ?? Number.NaN);
}

function sharedWith(lines: string[], other: string[]): string[] {
  const known = new Set(other);
  return lines.filter((line) => known.has(line));
}
