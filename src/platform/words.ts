export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** Quotes a word for a POSIX shell, unless it needs no quotes. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function indent(text: string, spaces = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

/** This process's id and a random word, for a file that no other writer picks. */
export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}
