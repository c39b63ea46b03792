import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { sampleBlob } from '../check/content.js';
import { afterOf, type FileVersion, toGitPath } from '../gate/change.js';
import type { RecordedFinding } from '../gate/record.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import { displayPath } from '../messages/status-report.js';
import { relativeWithSlashes } from '../platform/paths.js';
import { printable } from '../platform/printable.js';
import type { Answer } from './answer.js';
import type { FileDiff } from './file-diff.js';
import { maskerOf } from './secrets/index.js';

const linesAround = 2;
const longestLine = 160;

export function filesOf(fileDiffs: FileDiff[]): FileVersion[] {
  const items = fileDiffs.flatMap(({ item, removal }) => [item, ...(removal ? [removal] : [])]);
  return [...new Map(items.map(({ change }) => [change.path, afterOf(change)])).values()];
}

/** Gives each new finding an id, an excerpt, and the versions that it holds: its file's, or all that were shown. */
export async function raiseFindings(
  git: Git,
  findings: Answer['findings'],
  shown: FileVersion[],
): Promise<RecordedFinding[]> {
  const raised: RecordedFinding[] = [];
  for (const { file: name, quote, ...finding } of findings) {
    const file = name === undefined ? undefined : findShown(git.repo.top, name, shown);
    const lines = file && (quote || finding.line) ? await linesOf(git, file) : undefined;
    const line = (lines && quote && lineOfQuote(lines, quote, finding.line)) || finding.line;
    raised.push({
      id: `F-${randomBytes(4).toString('hex')}`,
      ...finding,
      line,
      path: file?.path ?? (name === undefined ? undefined : toGitPath(name)),
      excerpt: lines && line ? linesNear(lines, line) : undefined,
      holds: file ? [file] : shown,
    });
  }
  return raised;
}

/** Models name a file as the diff does, or from the root of the disk. A name that fits two files names none. */
function findShown(top: string, name: string, shown: FileVersion[]): FileVersion | undefined {
  for (const spelling of [
    name,
    relativeWithSlashes(top, path.resolve(top, name)),
    name.replace(/^[ab]\/|:[\d:-]+$/g, ''),
  ]) {
    const matches = shown.filter((file) =>
      [displayPath(file.path), printable(displayPath(file.path))].includes(spelling),
    );
    if (matches.length > 0) return matches.length === 1 ? matches[0] : undefined;
  }
  return undefined;
}

export async function excerptOf(git: Git, file: FileVersion, line: number): Promise<string | undefined> {
  const lines = await linesOf(git, file);
  return lines && linesNear(lines, line);
}

/** As the reviewer saw them. */
async function linesOf(git: Git, file: FileVersion): Promise<string[] | undefined> {
  const sample = await sampleBlob(git, file);
  const whole = sample && textOf(file.path, sample.bytes);
  if (whole === undefined) return undefined;
  return (await maskerOf(git))
    .file(file.path, whole)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
}

/**
 * Models copy better than they count. Layout plays no part, nor do a diff's prefixes. Of several places, the
 * nearest to the line that was stated wins, and a stated line within the quote stands.
 */
function lineOfQuote(lines: string[], quote: string, stated = 0): number | undefined {
  const squeeze = (text: string): string => text.replace(/\s+/g, '');
  const squeezed = lines.map(squeeze);
  const text = squeezed.join('');
  const wanted = [quote, quote.replace(/^-.*|^\+/gm, '')]
    .map(squeeze)
    .find((one) => one && text.includes(one));
  if (!wanted) return undefined;

  const ends: number[] = [];
  for (const { length } of squeezed) ends.push((ends.at(-1) ?? 0) + length);
  let [first, last] = [0, 0];
  let best = { line: 0, distance: Number.POSITIVE_INFINITY };
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    while ((ends[first] as number) <= at) first += 1;
    while ((ends[last] as number) < at + wanted.length) last += 1;
    const distance = Math.max(first + 1 - stated, stated - last - 1);
    if (distance <= 0) return stated;
    if (distance < best.distance) best = { line: first + 1, distance };
  }
  return best.line;
}

function linesNear(lines: string[], line: number): string | undefined {
  if (line > lines.length) return undefined;
  const first = Math.max(1, line - linesAround);
  const width = String(line + linesAround).length;
  const numbered = lines.slice(first - 1, line + linesAround).map((text, offset) => {
    const number = first + offset;
    const cut = text.length > longestLine ? `${text.slice(0, longestLine).toWellFormed()}…` : text;
    return `${number === line ? '>' : ' '} ${String(number).padStart(width)} | ${cut}`.trimEnd();
  });
  return numbered.join('\n');
}
