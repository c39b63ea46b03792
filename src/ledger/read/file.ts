import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { errorCode, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';

const maxBytes = 64 * 2 ** 20;
export const maxLines = 1_000_000;

/** The ledger's text, byte-order mark and all. A missing file is an empty ledger. */
export function readText(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return '';
  const subject = `The ledger ${printable(file)}`;
  if (!stats.isFile()) throw usageError(`${subject} is not a file.`, 'Give the path of a Markdown file.');
  checkSize(stats.size);
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes)) throw usageError(`${subject} is not valid UTF-8.`, 'Save it as UTF-8.');
  return bytes.toString();
}

export function checkSize(bytes: number): void {
  if (bytes > maxBytes) refuse('64 MB');
}

export function checkLineCount(lines: number): void {
  if (lines > maxLines) refuse('1,000,000 lines');
}

function refuse(limit: string): never {
  throw usageError(
    `A ledger may hold no more than ${limit}.`,
    'Move old entries to another file, keeping the one with the highest id.',
  );
}

/** Follows every symlink, even where the file that it leads to does not exist yet. */
export function resolveTarget(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
  const folder = resolveTarget(path.dirname(file));
  const target = path.join(folder, path.basename(file));
  const isLink = fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolveTarget(path.resolve(folder, fs.readlinkSync(target))) : target;
}
