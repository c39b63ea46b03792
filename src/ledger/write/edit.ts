import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { unavailableError } from '../../platform/errors.js';
import { writeAtomic } from '../../platform/write-atomic.js';
import { readText, resolveTarget } from '../read/file.js';
import { Draft } from './draft.js';
import { defaultLockFolder, withLock } from './lock.js';

export interface WriteOptions {
  /** Where locks are kept, outside the tracked tree. Every writer of a ledger must use the same one. */
  lockFolder?: string;
  /** Is told, after a write, of each heading that does not count as an entry. */
  warn?: (message: string) => void;
  /** Whether another branch or clone may be filing entries too, so that the next id would not be safe. */
  concurrent?: boolean;
}

/** Reads once and writes at most once, all under the lock. If `change` throws, nothing is written. */
export function editLedger<Result>(
  file: string,
  { lockFolder = defaultLockFolder(), warn = process.emitWarning, concurrent }: WriteOptions,
  change: (draft: Draft) => Result,
): Promise<Result> {
  const target = resolveTarget(file);
  return withLock(target, lockFolder, (isHeld) => {
    discardUnpublished(target);
    const draft = new Draft(readText(target), concurrent);
    const result = change(draft);
    const edited = draft.finish();
    if (edited) {
      replaceLedger(target, edited.text, isHeld);
      for (const warning of edited.warnings) warn(warning);
    }
    return result;
  });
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
export function replaceLedger(file: string, text: string, holdsLock: () => boolean): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const draft = siblingPrefix(file) + randomUUID();
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
  const beforeRename = (): void => {
    // Creating a file applies the umask, which the existing file's mode must not suffer.
    if (mode !== undefined) fs.chmodSync(draft, mode);
    if (!holdsLock()) {
      throw unavailableError(
        'This write stalled and another writer took over the ledger, so it was not made.',
        'Run the command again.',
      );
    }
  };
  writeAtomic(file, text, { draft, mode, durable: true, beforeRename });
}

function siblingPrefix(file: string): string {
  return path.join(path.dirname(file), `.${path.basename(file)}.unpublished-`);
}
