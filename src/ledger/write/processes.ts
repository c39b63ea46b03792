import fs from 'node:fs';
import os from 'node:os';
import { errorCode } from '../../platform/errors.js';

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
