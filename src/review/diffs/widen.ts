import { depthOf, functionAround, type Span } from './definitions.js';

/** A diff, with the whole new file where there is one to take more lines from. */
export interface Widenable {
  hunks: string;
  text?: string;
}

/** A line of the diff that has the whole file for its context. */
interface Row {
  text: string;
  /** How many lines of the old file, and of the new, stand before it. */
  old: number;
  now: number;
  isShown: boolean;
  /** Of the hunk that it is in. */
  title?: string;
}

const shortFile = 50;
const longestTitle = 80;

/**
 * Widens hunks to their function, and those of a short file to all of it. The cheapest go first, until `budget`
 * characters are spent. It adds only unchanged lines.
 */
export function widen(diffs: Widenable[], budget: number): string[] {
  const files = diffs.map(({ hunks, text }) => (text && hunks ? new WholeDiff(hunks, text) : undefined));
  const wishes = files
    .flatMap((file) => file?.spans.map((span) => ({ file, span, cost: file.costOf(span) })) ?? [])
    .sort((a, b) => a.cost - b.cost);
  let room = budget;
  for (const { file, span } of wishes) {
    const cost = file.costOf(span);
    if (cost > room) continue;
    room -= cost;
    file.show(span);
  }
  return diffs.map(({ hunks }, index) => files[index]?.hunks() ?? hunks);
}

class WholeDiff {
  /** What is worth showing, in lines of the new file. */
  readonly spans: Span[];
  private readonly lines: string[];
  private readonly rows: Row[] = [];
  /** The row of each line of the new file. */
  private readonly rowOf: Row[] = [];

  constructor(hunks: string, text: string) {
    this.lines = text.replace(/\n$/, '').split('\n');
    this.read(hunks);
    const functions = this.rows.flatMap((row) => (isChanged(row) && this.functionAt(row)) || []);
    this.spans = [...new Map(functions.map((span) => [span.first, span])).values()];
    if (this.lines.length <= shortFile) this.spans.push({ first: 0, last: this.lines.length - 1 });
  }

  costOf(span: Span): number {
    return this.rowsIn(span).reduce((sum, { text, isShown }) => sum + (isShown ? 0 : text.length + 1), 0);
  }

  show(span: Span): void {
    for (const row of this.rowsIn(span)) row.isShown = true;
  }

  hunks(): string {
    const runs: Row[][] = [];
    this.rows.forEach((row, index) => {
      if (row.isShown && !this.rows[index - 1]?.isShown) runs.push([]);
      if (row.isShown) runs.at(-1)?.push(row);
    });
    return runs.map((run) => `${[this.headOf(run), ...run.map(({ text }) => text)].join('\n')}\n`).join('');
  }

  private read(hunks: string): void {
    let [old, title] = [0, ''];
    const add = (text: string, isShown: boolean): void => {
      const row = { text, old, now: this.rowOf.length, isShown, title };
      this.rows.push(row);
      if (isOld(row)) old += 1;
      if (isNew(row)) this.rowOf.push(row);
    };
    const fillTo = (count: number): void => {
      while (this.rowOf.length < count) add(` ${this.lines[this.rowOf.length]}`, false);
    };
    for (const line of hunks.slice(0, -1).split('\n')) {
      const head = /^@@ \S+ \+(\d+)\S* @@ ?(.*)/s.exec(line);
      if (head) {
        fillTo(Number(head[1]) - 1);
        title = head[2] ?? '';
      } else add(line, true);
    }
    fillTo(this.lines.length);
  }

  private rowsIn({ first, last }: Span): Row[] {
    return this.rowOf.slice(first, last + 1);
  }

  private functionAt({ text, now }: Row): Span | undefined {
    const line = text.slice(1);
    return line.trim() === '' ? undefined : functionAround(this.lines, now, depthOf(line));
  }

  /** It names the function that its first change is in, unless that is in sight. Git knows only unindented ones. */
  private headOf(run: Row[]): string {
    const [first, change = first] = [run[0] as Row, run.find(isChanged)];
    const span = this.functionAt(change);
    const title = span ? this.lines[span.first]?.trim().slice(0, longestTitle).toWellFormed() : change.title;
    const isNamed = title && (span ? span.first < first.now : first.now > 0 && /^.\s/.test(change.text));
    const ranges = `-${range(first.old, run.filter(isOld).length)} +${range(first.now, run.filter(isNew).length)}`;
    return `@@ ${ranges} @@${isNamed ? ` ${title}` : ''}`;
  }
}

function range(before: number, count: number): string {
  return count === 1 ? `${before + 1}` : `${count === 0 ? before : before + 1},${count}`;
}

const isOld = ({ text }: Row): boolean => /^[ -]/.test(text);
const isNew = ({ text }: Row): boolean => /^[ +]/.test(text);
const isChanged = ({ text }: Row): boolean => /^[+-]/.test(text);
