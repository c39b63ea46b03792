export interface DiffLine {
  kind: 'hunk' | 'context' | 'added' | 'removed' | 'note';
  /** Without its sign and its line end. */
  text: string;
  /** Its number in the old file, and in the new. */
  before?: number;
  after?: number;
}

/** Numbers the lines of unified diff hunks. */
export function diffLines(hunks: string): DiffLine[] {
  let [before, after] = [0, 0];
  return hunks
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line): DiffLine => {
      const text = line.slice(1);
      if (line.startsWith('+')) return { kind: 'added', text, after: after++ };
      if (line.startsWith('-')) return { kind: 'removed', text, before: before++ };
      if (line.startsWith(' ')) return { kind: 'context', text, before: before++, after: after++ };
      const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
      if (!header) return { kind: 'note', text: line };
      [before, after] = [Number(header[1]), Number(header[2])];
      return { kind: 'hunk', text: line };
    });
}
