import { randomInt, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../../platform/digest.js';
import { errorCode } from '../../platform/errors.js';

// For a holder that cannot be seen to have ended: it is suspended, in another container, or its id was reused.
const leaseMilliseconds = 20_000;

/** Not `os.tmpdir()` where that follows TMPDIR: a terminal and an agent often set it differently. */
export function defaultLockFolder(): string {
  const user = process.getuid?.();
  return user === undefined ? path.join(os.tmpdir(), 'review-gate-locks') : `/tmp/review-gate-locks-${user}`;
}

/**
 * Runs `work` while no other process does for this file.
 *
 * A writer files a claim under a name of its own, and holds the lock if it then sees no other. Of two that
 * overlap, the later sees the earlier. No name is used twice, so clearing a dead writer's claim can never
 * remove a live one, as it can where all writers share one lock file.
 */
export async function withLock<Result>(
  file: string,
  folder: string,
  work: (isHeld: () => boolean) => Result,
): Promise<Result> {
  fs.mkdirSync(folder, { recursive: true });
  const key = digest(file, 16);
  const space = digest(processSpace(), 16);
  for (;;) {
    const name = [key, space, process.pid, randomUUID()].join('.');
    const claim = path.join(folder, name);
    fs.writeFileSync(claim, '');
    try {
      const rivals = fs.readdirSync(folder).filter((other) => other.startsWith(key) && other !== name);
      if (rivals.every((rival) => clearIfAbandoned(path.join(folder, rival), space))) {
        return work(() => fs.existsSync(claim));
      }
    } finally {
      fs.rmSync(claim, { force: true });
    }
    await sleep(randomInt(5, 100));
  }
}

/** Returns whether the claim is out of the way. */
function clearIfAbandoned(claim: string, ourSpace: string): boolean {
  const stats = fs.statSync(claim, { throwIfNoEntry: false });
  if (!stats) return true;
  const [, space, pid] = path.basename(claim).split('.');
  const expired = Math.abs(Date.now() - stats.mtimeMs) > leaseMilliseconds;
  const abandoned = expired || (space === ourSpace && hasEnded(Number(pid)));
  if (abandoned) fs.rmSync(claim, { force: true });
  return abandoned;
}

/** Where this process's id means something: the host and, on Linux, the PID namespace. */
export function processSpace(): string {
  return `${os.hostname()} ${fs.statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino}`;
}

export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
  return isZombie(pid);
}

// A killed process still answers to its id until its parent collects it.
function isZombie(pid: number): boolean {
  try {
    return /^State:\tZ/m.test(fs.readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}
