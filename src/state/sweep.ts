import fs from 'node:fs';
import path from 'node:path';
import { oidOf } from '../gate/change.js';
import { factsIn } from '../gate/evidence.js';
import { isDraft, listIfPresent } from './files.js';
import type { StateLayout } from './layout.js';
import { type Records, timeOf } from './records.js';

// Younger files may belong to a review that is still running.
const settledAfter = 7 * 24 * 60 * 60 * 1000;

/** Removes what killed processes, abandoned reviews and pruned records have left behind. */
export function sweepState(layout: StateLayout, records: Records, { objects }: { objects: boolean }): void {
  removeSettled(layout.records, isDraft);
  removeSettled(layout.pending, () => true);
  removeSettled(layout.largeFiles, () => true);
  for (const epoch of listIfPresent(layout.cache).filter((name) => /^\d[^.]*$/.test(name))) {
    removeSettled(path.join(layout.cache, epoch), () => true);
  }
  if (!objects) return;

  const live = new Set(records.ids());
  records.index.removeWhere((id) => !live.has(id) && Date.now() - timeOf(id).getTime() > settledAfter);
  const needed = new Set<string>();
  for (const record of records.newestFirst()) {
    if (record.kind === 'closure') continue;
    for (const { steps } of factsIn(record).values()) {
      for (const { from, to } of steps) needed.add(oidOf(from)).add(oidOf(to));
    }
  }
  // A record that we cannot read may be a later version's, and need any of them.
  if (records.faults.size > 0) return;
  for (const prefix of listIfPresent(layout.objects)) {
    removeSettled(path.join(layout.objects, prefix), (rest) => !needed.has(prefix + rest));
  }
}

function removeSettled(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of listIfPresent(folder).filter(isUnwanted)) {
    const file = path.join(folder, name);
    if (Date.now() - fs.statSync(file).mtimeMs > settledAfter) {
      fs.rmSync(file, { force: true, recursive: true });
    }
  }
}
