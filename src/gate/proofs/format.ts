// What formatters add and take away: space, quotes and their escapes, brackets, separators, and the bar of a union.
const tokens = /[\w\x80-\xff]+|[^\s'"`\\(){},;|]/g;

/**
 * Whether a formatter's output has the words and operators of its input, in any order and case. The work under
 * review may have altered the formatter, even into one that writes that very alteration. It cannot do so unseen.
 */
export function keepsTheWords(input: Buffer, output: Buffer): boolean {
  const [before, after] = [input, output].map((bytes) =>
    (bytes.toString('latin1').toLowerCase().match(tokens) ?? []).sort().join(' '),
  );
  return before === after;
}
