import { relatedGroups } from './diffs/related.js';
import type { FileDiff } from './file-diff.js';

/** What one record will cover. It takes more than one call only when a single file is too long for one. */
export interface Batch {
  fileDiffs: FileDiff[];
  /** The diff text of each call. */
  parts: string[];
}

// About 35,000 tokens. Models take more, but find less in it.
export const mostCharacters = 120_000;

/** Packs files in order, so that neighbours are read together, and parts no related ones that fit in one batch. */
export function toBatches(fileDiffs: FileDiff[], most = mostCharacters): Batch[] {
  const groups = sizeOf(fileDiffs) > most ? relatedGroups(fileDiffs) : [fileDiffs];
  const batches: Batch[] = [];
  let open: Batch | undefined;
  for (const group of groups.flatMap((all) => (sizeOf(all) > most ? all.map((one) => [one]) : [all]))) {
    const [first] = group;
    if (!first) continue;
    const diff = group.map(({ heading, hunks }) => heading + hunks).join('');
    if (diff.length > most) {
      batches.push({ fileDiffs: group, parts: splitDiff(first, most) });
      continue;
    }
    if (!open || (open.parts[0] as string).length + diff.length > most) {
      open = { fileDiffs: [], parts: [''] };
      batches.push(open);
    }
    open.fileDiffs.push(...group);
    open.parts[0] += diff;
  }
  return batches;
}

export function sizeOf(fileDiffs: FileDiff[]): number {
  return fileDiffs.reduce((sum, { heading, hunks }) => sum + heading.length + hunks.length, 0);
}

/** Each part repeats the heading, and says which lines it goes on from. */
function splitDiff({ heading, hunks }: FileDiff, most: number): string[] {
  const parts: string[] = [];
  let part = '';
  let [oldLine, newLine] = [0, 0];
  for (const line of hunks.slice(0, -1).split('\n')) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) [oldLine, newLine] = [Number(header[1]), Number(header[2])];
    for (const piece of pieces(line, most)) {
      if (part.length + piece.length > most && part !== '') {
        parts.push(part);
        part = header ? '' : `@@ -${oldLine} +${newLine} @@ continued\n`;
      }
      part += `${piece}\n`;
    }
    if (/^[ -]/.test(line)) oldLine += 1;
    if (/^[ +]/.test(line)) newLine += 1;
  }
  return [...parts, part].map(
    (text, index, all) => `${heading}(part ${index + 1} of ${all.length} of this file)\n${text}`,
  );
}

/** A minified file is one line. Each piece keeps the line's prefix. */
function pieces(line: string, most: number): string[] {
  if (line.length <= most) return [line];
  const chunks = line.slice(1).match(new RegExp(`.{1,${Math.floor(most / 2)}}`, 'gsu')) ?? [];
  return chunks.map((chunk) => line.charAt(0) + chunk);
}
