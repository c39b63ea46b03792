export type Span = [start: number, end: number];

/** Where one credential stands in a text. A key has a span on each of its lines. */
export type Secret = Span[];

/** Anything longer is data. */
export const longestSecret = 16 * 1024;

/** Where the group named `value` stands, in a match of a pattern with the `d` flag. */
export function valueSpan(match: RegExpMatchArray): Span {
  return match.indices?.groups?.value as Span;
}

/** Tells what a generator made from what a person named: case and digits change too often for words. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || value.length > longestSecret) return false;
  if (/^[\da-f-]+$/i.test(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  const sample = value.slice(0, 200);
  const words = sample.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return words.length > 4 && words.join('').length / words.length < 3.4;
}
