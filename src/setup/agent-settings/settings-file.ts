import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, type GateError, usageError } from '../../platform/errors.js';

/** A file of an agent's that holds something of ours. Its text has one character per byte. */
export interface SettingsFile {
  /** From the top of a worktree. */
  path: string;
  /** The text with our part in it, up to date. A file that is not there is the empty text. `where` is for errors. */
  add(text: string, where: string): string;
  /** The text without our part, or the empty text if that leaves nothing of worth. */
  remove(text: string, where: string): string;
}

// So that the user's own lines come through in any encoding.
const bytewise = 'latin1';
const largest = 5_000_000;

export function readSettings(file: string): string {
  try {
    if (fs.statSync(file).size <= largest) return fs.readFileSync(file, bytewise);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return '';
    throw brokenSettings(file, `cannot be read (${errorCode(error)})`);
  }
  throw brokenSettings(file, `is over ${largest} bytes long`);
}

/** A file's text under `top`, as it is and as it should be. */
export function withEntries(top: string, file: SettingsFile): { before: string; after: string } {
  const location = path.join(top, file.path);
  const before = readSettings(location);
  return { before, after: file.add(before, location) };
}

/** The empty text removes the file, and the folders that this leaves empty. */
export function writeSettings(top: string, relativePath: string, text: string): void {
  const file = path.join(top, relativePath);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text !== '') writeFileAtomic.sync(file, Buffer.from(text, bytewise));
    else removeWithEmptyFolders(top, file);
  } catch (error) {
    throw brokenSettings(file, `cannot be written (${errorCode(error)})`);
  }
}

/** Blanks out a byte-order mark, which parsers refuse, and keeps every offset. */
export function withoutMark(text: string): string {
  return text.replace(/^\xef\xbb\xbf/, '   ');
}

export function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

export function brokenSettings(file: string, fault: string): GateError {
  return usageError(`${file} ${fault}.`, 'Mend that file, then run: review-gate init');
}

function removeWithEmptyFolders(top: string, file: string): void {
  fs.rmSync(file);
  for (let folder = path.dirname(file); folder !== top; folder = path.dirname(folder)) {
    if (fs.lstatSync(folder).isSymbolicLink() || fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
}
