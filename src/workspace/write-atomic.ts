import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from '../platform/errors.js';
import { entryAt, stillNames } from './folders.js';
import { Refusal } from './refusal.js';

type Content = Uint8Array | string;

const { O_WRONLY, O_CREAT, O_EXCL, O_NOFOLLOW } = fs.constants;

/**
 * Writes a new file in a real folder, under the first of the names that is free, and returns its path.
 * A reader sees an empty file or the whole one.
 */
export function writeAtomic(folder: string, names: Iterable<string>, content: Content): string {
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const name of names) {
    const file = path.join(folder, name);
    const claim = createExclusively(file);
    if (claim === undefined) continue;
    try {
      fill(file, fs.fstatSync(claim), content);
      return file;
    } finally {
      // Held open until now, so that no other file can take its inode number.
      fs.closeSync(claim);
    }
  }
  throw new Refusal('exhausted');
}

function fill(file: string, claim: fs.Stats, content: Content): void {
  const folder = path.dirname(file);
  const sibling = path.join(folder, `.${randomBytes(12).toString('hex')}.tmp`);
  const isStillOurs = (): boolean => stillNames(file, claim) && entryAt(file)?.size === 0;
  try {
    // Node cannot open relative to a confined folder, so a parent that became a link shows only now.
    if (fs.realpathSync(folder) !== folder) throw new Refusal('escapes');
    fs.writeFileSync(sibling, content, { flag: 'wx', mode: 0o644, flush: true });
    if (!isStillOurs()) throw new Refusal('unusable');
    fs.renameSync(sibling, file);
  } catch (error) {
    fs.rmSync(sibling, { force: true });
    if (isStillOurs()) fs.rmSync(file);
    throw error;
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
