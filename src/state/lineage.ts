import { type FileVersion, keyOf } from '../gate/change.js';
import type { Records, StoredRecord } from './records.js';

/** The records about some versions and about the earlier versions of the same work, short of `starts`. */
export function lineageOf(
  records: Records,
  versions: FileVersion[],
  starts: FileVersion[],
): { records: StoredRecord[]; versions: FileVersion[] } {
  const seen = new Set(starts.map(keyOf));
  const found = new Set<StoredRecord>();
  const followed: FileVersion[] = [];
  const follow = (file: FileVersion): void => {
    if (seen.has(keyOf(file))) return;
    seen.add(keyOf(file));
    followed.push(file);
    for (const record of records.aboutVersion(file)) {
      if (record.kind === 'review') found.add(record);
      for (const source of sourcesOf(record, file)) follow(source);
    }
  };
  versions.forEach(follow);
  return { records: [...found], versions: followed };
}

/** Where a follow-up's diff started, or what a rebase replayed. */
function sourcesOf(record: StoredRecord, { path, version }: FileVersion): FileVersion[] {
  if (record.kind === 'closure') return [];
  if (record.kind === 'derivation') {
    return record.steps
      .filter((step) => step.path === path && step.to === version)
      .flatMap(({ replayOf }) => replayOf ?? []);
  }
  const change = record.changes.find((other) => other.path === path && other.after === version);
  return change?.starts.slice(1).map((start) => ({ path, version: start })) ?? [];
}
