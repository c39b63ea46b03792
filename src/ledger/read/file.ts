import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { checkSize } from '../limits.js';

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
