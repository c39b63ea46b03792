import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from '../platform/errors.js';
import { writeAtomic } from '../platform/write-atomic.js';
import { entryAt, stillNames } from './folders.js';
import { Refusal } from './request.js';

type Content = Uint8Array | string;

const { O_WRONLY, O_CREAT, O_EXCL, O_NOFOLLOW } = fs.constants;

/**
 * Writes a new file in a real folder, under the first of the names that is free, and returns its path.
 * A reader sees an empty file or the whole one.
 */
export function createFile(folder: string, names: Iterable<string>, content: Content): string {
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const name of names) {
    const file = path.join(folder, name);
    const claim = createExclusively(file);
    if (claim === undefined) continue;
    fill(file, claim, content);
    return file;
  }
  throw new Refusal('exhausted');
}

/** `claim` is the open, empty file. While it is open, no other file can take its inode number. */
function fill(file: string, claim: number, content: Content): void {
  const folder = path.dirname(file);
  const claimed = fs.fstatSync(claim);
  const isStillOurs = (): boolean => stillNames(file, claimed) && entryAt(file)?.size === 0;
  let isOpen = true;
  const beforeRename = (): void => {
    if (!isStillOurs()) throw new Refusal('unusable');
    // Windows renames nothing over an open file.
    isOpen = false;
    fs.closeSync(claim);
  };
  try {
    // Node cannot open relative to a confined folder, so a parent that became a link shows only now.
    if (fs.realpathSync(folder) !== folder) throw new Refusal('escapes');
    const draft = path.join(folder, `.${randomBytes(12).toString('hex')}.tmp`);
    writeAtomic(file, content, { draft, mode: 0o644, durable: true, beforeRename });
  } catch (error) {
    if (isStillOurs()) fs.rmSync(file);
    throw error;
  } finally {
    if (isOpen) fs.closeSync(claim);
  }
}

function createExclusively(file: string): number | undefined {
  try {
    return fs.openSync(file, O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW, 0o644);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return undefined;
    throw error;
  }
}
