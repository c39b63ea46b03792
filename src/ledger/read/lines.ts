import { checkLineCount, maxLines } from './file.js';

export interface SourceLine {
  /** Counts from 1. */
  number: number;
  text: string;
  /** LF, CRLF or CR; empty on a last line that has none. */
  end: string;
  fenced: boolean;
}

export function splitLines(text: string): SourceLine[] {
  const parts = text.split(/(\r\n|\n|\r)/, 2 * maxLines + 2);
  if (parts.at(-1) === '') parts.pop();
  checkLineCount(parts.length / 2);
  const lines = Array.from({ length: Math.ceil(parts.length / 2) }, (_, index) => ({
    number: index + 1,
    text: parts[2 * index] as string,
    end: parts[2 * index + 1] ?? '',
    fenced: false,
  }));
  markFences(lines);
  return lines;
}

/** The level of an ATX heading, or 0 for any other line. */
export function headingLevel({ text, fenced }: SourceLine): number {
  return fenced ? 0 : (/^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(text)?.[1]?.length ?? 0);
}

export function isFlatBullet({ text, fenced }: SourceLine): boolean {
  return !fenced && /^[-*][ \t]+source_spec:[ \t]/i.test(text);
}

// Lines are marked only once their fence closes, so an opener that never does hides nothing.
function markFences(lines: SourceLine[]): void {
  let opener: { marker: string; index: number } | undefined;
  for (const [index, { text }] of lines.entries()) {
    const [, marker, rest = ''] = /^ {0,3}(`{3,}|~{3,})(.*)/s.exec(text) ?? [];
    if (!marker) continue;
    if (!opener) {
      if (marker.startsWith('~') || !rest.includes('`')) opener = { marker, index };
    } else if (marker.startsWith(opener.marker) && /^[ \t]*$/.test(rest)) {
      for (const line of lines.slice(opener.index, index + 1)) line.fenced = true;
      opener = undefined;
    }
  }
}
