// Control characters, line and paragraph separators, and the marks that reorder text on screen.
// They are spelled out because each Unicode property would cost every start half a millisecond.
const unprintable = /[^ -~\xa0-\uffff]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const names: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Makes a file name, or a model's words, safe to print within one line of a terminal. */
export function printable(text: string): string {
  return text.replace(unprintable, spellOut);
}

/** Like `printable`, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(unprintable, (character) => ('\n\t'.includes(character) ? character : spellOut(character)));
}

/** Like `printable`, but no two names come out alike: backslashes that could pass for an escape are doubled. */
export function printableName(name: string): string {
  const doubled = name.replace(/\\+(.?)/gs, (match, next: string) =>
    /[nrtu]/.test(next) || printable(next) !== next ? match.slice(0, -1) + match : match,
  );
  return printable(doubled);
}

/** As an escape that JSON reads too. */
export function spellOut(character: string): string {
  return names[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
