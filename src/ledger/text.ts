// The ledger's own whitespace. JavaScript's differs: it adds U+FEFF and lacks U+001C-001F and U+0085.
const breaks = String.raw`\n\v\f\r\x1c-\x1e\x85\u2028\u2029`;
const spaces = String.raw`${breaks}\t\x1f \xa0\u1680\u2000-\u200a\u202f\u205f\u3000`;

const breakRuns = new RegExp(`[${breaks}]+`);
const spaceRuns = new RegExp(`[${spaces}]+`);

/** The one-line rule: text that no reader, however it splits lines, can take for more than one. */
export function oneLine(text: string): string {
  const pieces = text.toWellFormed().split(breakRuns);
  const joined = pieces.join(' ');
  return pieces.length === 1 ? joined : trim(joined);
}

/** Scans from each end, since a pattern anchored at the end takes quadratic time on a run of spaces. */
export function trim(text: string, space = spaceRuns): string {
  let start = 0;
  let end = text.length;
  while (space.test(text.charAt(start))) start++;
  while (space.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function isBlank(text: string): boolean {
  return trim(text) === '';
}

export function words(text: string): string[] {
  return trim(text).split(spaceRuns);
}

export function squeeze(text: string): string {
  return words(text).join(' ');
}

/** Counts code points, so that a surrogate pair is never cut in half. */
export function firstCharacters(text: string, amount: number): string {
  return [...text.slice(0, 2 * amount)].slice(0, amount).join('');
}
