import fs from 'node:fs';
import { errorCode } from './errors.js';
import { uniqueName } from './words.js';

export const draftSuffix = '.draft';

interface Writing {
  /** Where the content goes first, in the same folder. */
  draft?: string;
  /** Less the umask. */
  mode?: number;
  /** Whether the content has to outlast a power cut. */
  durable?: boolean;
  /** Runs once the draft is whole. If it throws, the file stays as it was. */
  beforeRename?: () => void;
}

const retries = 20;

/**
 * Writes by rename, so that a reader finds the old file or the whole new one. Unlike write-file-atomic, which
 * is for users' own files, it follows no link, costs a hook nothing to load, and waits for Windows.
 */
export function writeAtomic(file: string, content: string | Uint8Array, writing: Writing = {}): void {
  const { draft = `${file}.${uniqueName()}${draftSuffix}`, mode, durable = false, beforeRename } = writing;
  try {
    fs.writeFileSync(draft, content, { flag: 'wx', flush: durable, mode });
    beforeRename?.();
    rename(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Windows refuses while anyone has either file open, as a reader or a virus scanner does for a moment. */
function rename(from: string, to: string, attempt = 1): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    const isBusy = process.platform === 'win32' && /^E(PERM|ACCES|BUSY)$/.test(errorCode(error) ?? '');
    if (!isBusy || attempt > retries) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * attempt);
    rename(from, to, attempt + 1);
  }
}
