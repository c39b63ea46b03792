import { absent, type FileVersion, type GitPath, isRegularFile, pathText } from '../../gate/change.js';
import { printableLines } from '../../platform/printable.js';
import { hasImageNotes } from './images.js';
import { lockfileFormat } from './kinds.js';

/** One side of a change, with its text as a reviewer would be shown it. */
export interface ShownFile {
  file: FileVersion;
  text?: string;
  size?: number;
}

/** What a reviewer may be given in the place of a diff. */
export interface Summary {
  /** A line of the heading. No line of a file can pass for it, since each of those has a prefix. */
  mark: string;
  lines: string;
}

const lockfileMark = 'summary';
const generatedMark = 'generated, so only its size is given';

export async function summarise(
  from: ShownFile,
  to: ShownFile,
  generated: Set<GitPath>,
): Promise<Summary | undefined> {
  const sides = [from, to].filter(({ file }) => file.version !== absent);
  if (sides.some(({ file, text }) => !isRegularFile(file.version) || text === undefined)) return undefined;
  if (sides.every(({ file }) => generated.has(file.path))) {
    return { mark: generatedMark, lines: `was ${from.size ?? 0} bytes, now ${to.size ?? 0} bytes\n` };
  }

  const [format, ...others] = new Set(sides.map(({ file }) => lockfileFormat(pathText(file.path))));
  if (!format || others.length > 0) return undefined;
  const { summariseLockfile } = await import('./lockfile.js');
  const lines = summariseLockfile(format, from.text, to.text);
  return lines ? { mark: lockfileMark, lines: printableLines(lines) } : undefined;
}

/** What a reviewer has to know to read these diffs, if any of them leaves something out. */
export function aboutSummaries(diff: string): string {
  const notes = [
    diff.includes(`\n${lockfileMark}\n`) &&
      'A lockfile "summary" omits only the checksums and usual addresses of new releases, and references that follow an update. "!" marks a changed source, checksum or install script.',
    hasImageNotes(diff) && '"[image, …]" stands for an image in base64.',
  ];
  return notes.filter(Boolean).join(' ');
}
