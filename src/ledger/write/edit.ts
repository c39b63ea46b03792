import { readText } from '../read/file.js';
import { Draft } from './draft.js';
import { defaultLockFolder, withLock } from './lock.js';
import { discardUnpublished, resolveTarget, writeAtomic } from './write-atomic.js';

export interface WriteOptions {
  /** Where locks are kept, outside the tracked tree. Every writer of a ledger must use the same one. */
  lockFolder?: string;
  /** Is told, after a write, of each heading that does not count as an entry. */
  warn?: (message: string) => void;
}

/** Reads once and writes at most once, all under the lock. If `change` throws, nothing is written. */
export function editLedger<Result>(
  file: string,
  { lockFolder = defaultLockFolder(), warn = process.emitWarning }: WriteOptions,
  change: (draft: Draft) => Result,
): Promise<Result> {
  const target = resolveTarget(file);
  return withLock(target, lockFolder, (isHeld) => {
    discardUnpublished(target);
    const draft = new Draft(readText(target));
    const result = change(draft);
    const edited = draft.finish();
    if (edited) {
      writeAtomic(target, edited.text, isHeld);
      for (const warning of edited.warnings) warn(warning);
    }
    return result;
  });
}
