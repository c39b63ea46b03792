import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { errorCode, ifPossible, unavailableError } from './errors.js';
import { uniqueName } from './words.js';

const prefix = 'review-gate-scratch';
const abandonedAfter = 24 * 60 * 60 * 1000;

export interface Scratch {
  path: string;
  remove: () => void;
}

/** A private folder for the throwaway index and objects. */
export async function makeScratch(): Promise<Scratch> {
  try {
    // Not at the top, because merely loading it throws if the temp folder is missing.
    const { dirSync, setGracefulCleanup } = await import('tmp-promise');
    setGracefulCleanup();
    // tmp's own names would seed OpenSSL, for a millisecond. It fails rather than take a folder that exists.
    const { name, removeCallback } = dirSync({ name: `${ownPrefix()}-${uniqueName()}`, unsafeCleanup: true });
    return { path: name, remove: () => removeIfPossible(removeCallback) };
  } catch (error) {
    throw unavailableError(
      `The temp folder ${os.tmpdir()} cannot be written (${errorCode(error)}).`,
      'Make room there, or set TMPDIR to a folder that you can write to.',
    );
  }
}

/** Removes what killed processes left behind. */
export function sweepScratch(): void {
  try {
    for (const name of fs.readdirSync(os.tmpdir())) {
      if (name.startsWith(prefix) && isAbandoned(name)) {
        fs.rmSync(path.join(os.tmpdir(), name), { recursive: true, force: true });
      }
    }
  } catch {
    // Another sweep got there first. No verdict depends on tidying up.
  }
}

/** A sandbox can share the temp folder and hide its processes, so the name says whose ids these are. */
function ownPrefix(): string {
  return `${prefix}-${ifPossible(() => fs.statSync('/proc/self/ns/pid').ino) ?? 0}`;
}

function isAbandoned(name: string): boolean {
  const { mtimeMs, uid } = fs.lstatSync(path.join(os.tmpdir(), name));
  // On Windows each user has a temp folder of their own, and every file's uid is 0.
  if (uid !== (process.getuid?.() ?? 0)) return false;
  if (!name.startsWith(`${ownPrefix()}-`)) return Date.now() - mtimeMs > abandonedAfter;
  try {
    return !process.kill(Number(name.split('-').at(-2)), 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** A git that outlives a failure may still be writing there. The next sweep gets the rest. */
function removeIfPossible(remove: () => void): void {
  try {
    remove();
  } catch {}
}
