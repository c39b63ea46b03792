import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { errorCode, unavailableError } from '../../platform/errors.js';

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

/**
 * Removes what earlier writers left unpublished. Done under the lock and before reading, it also stops a
 * writer that lost the lock just short of its rename: that one has nothing left to rename.
 */
export function discardUnpublished(file: string): void {
  const folder = path.dirname(file);
  if (!fs.existsSync(folder)) return;
  const siblings = fs.readdirSync(folder).map((name) => path.join(folder, name));
  for (const sibling of siblings) {
    if (sibling.startsWith(siblingPrefix(file))) fs.rmSync(sibling, { force: true });
  }
}

/** Replaces the file in one step, so that a kill at any moment leaves the old text or the new. */
export function writeAtomic(file: string, text: string, holdsLock: () => boolean): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const sibling = siblingPrefix(file) + randomUUID();
  try {
    writeDurably(sibling, text, fs.statSync(file, { throwIfNoEntry: false })?.mode);
    if (!holdsLock()) {
      throw unavailableError(
        'This write stalled and another writer took over the ledger, so it was not made.',
        'Run the command again.',
      );
    }
    fs.renameSync(sibling, file);
  } finally {
    fs.rmSync(sibling, { force: true });
  }
}

function writeDurably(file: string, text: string, mode: number | undefined): void {
  const descriptor = fs.openSync(file, 'wx', mode);
  try {
    // Opening applies the umask, which the existing file's mode must not suffer.
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function siblingPrefix(file: string): string {
  return path.join(path.dirname(file), `.${path.basename(file)}.unpublished-`);
}
