import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../platform/digest.js';
import { readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

/** Notes what an outside reviewer had in front of it when it began. */
export function savePending(layout: StateLayout, token: string, pending: object): void {
  writeAtomic(fileOf(layout, token), toStored(pending));
}

export function readPending<Pending>(
  layout: StateLayout,
  token: string,
  isWhole: (pending: Pending) => boolean,
): Pending | undefined {
  return readStored(fileOf(layout, token), isWhole)?.value;
}

export function dropPending(layout: StateLayout, token: string): void {
  fs.rmSync(fileOf(layout, token), { force: true });
}

/** A token comes from outside, so it never names a file itself. */
function fileOf(layout: StateLayout, token: string): string {
  return path.join(layout.pending, `review-${digest(token, 32)}.json`);
}
