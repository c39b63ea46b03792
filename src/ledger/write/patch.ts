import type { SourceLine } from '../read/lines.js';
import type { Outline } from '../read/parse.js';
import { isBlank, oneLine } from '../text.js';

declare const rendered: unique symbol;

/** Text that is fit to be a line of the ledger. Only `line` makes one, and a patch takes nothing else. */
export type Line = string & { readonly [rendered]: true };

/** The single point where free text becomes ledger text: each value passes through the one-line rule. */
export function line(template: TemplateStringsArray, ...values: string[]): Line {
  return String.raw({ raw: template }, ...values.map(oneLine)) as Line;
}

/** Changes to a ledger's lines, gathered so that any number of them costs one pass over the text. */
export class Patch {
  private readonly replaced = new Map<SourceLine, Line>();
  private readonly inserted = new Map<SourceLine, Line[]>();
  private readonly above = new Map<SourceLine, Line[]>();
  private readonly appended: Line[][] = [];

  constructor(private readonly outline: Outline) {}

  replace(target: SourceLine, text: Line): void {
    this.replaced.set(target, text);
  }

  /** Puts a line right under `target`, above any that were put there before. */
  insertUnder(target: SourceLine, text: Line): void {
    this.inserted.set(target, [text, ...(this.inserted.get(target) ?? [])]);
  }

  /** Adds lines above a heading, or else at the end of the file, with a blank line between. */
  add(paragraph: Line[], heading?: SourceLine): void {
    if (heading) this.above.set(heading, [...(this.above.get(heading) ?? []), ...paragraph, line``]);
    else this.appended.push(paragraph);
  }

  apply(): string {
    const { byteOrderMark, lines } = this.outline;
    const newline = lines.findLast(({ end }) => end)?.end ?? '\n';
    const body = lines.map((source) => {
      const texts = [
        ...(this.above.get(source) ?? []),
        this.replaced.get(source) ?? source.text,
        ...(this.inserted.get(source) ?? []),
      ];
      return texts.join(source.end || newline) + source.end;
    });
    const paragraphs = this.appended.map((paragraph) => paragraph.join(newline) + newline).join(newline);
    const gap = paragraphs && newline.repeat(missingNewlines(lines.at(-1)));
    return byteOrderMark + body.join('') + gap + paragraphs;
  }
}

function missingNewlines(last: SourceLine | undefined): number {
  return last ? Number(!last.end) + Number(!isBlank(last.text)) : 0;
}
