import fs from 'node:fs';
import path from 'node:path';
import type { GitPath } from '../gate/change.js';
import { ifPossible } from '../platform/errors.js';
import { listIfPresent, mark, readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

const mostKept = 32;

/**
 * The upstream commits that recent reviews were made on, the newest first. If upstream has renamed a
 * file since then, one of them knows the name that its reviews are filed under.
 */
export function recentBases(layout: StateLayout): string[] {
  return marks(layout).map(oidIn);
}

export function noteBases(layout: StateLayout, commits: readonly string[]): void {
  const known = marks(layout);
  const fresh = commits.filter((oid) => !known.map(oidIn).includes(oid)).slice(0, mostKept);
  for (const oid of fresh) mark(path.join(layout.bases, `${Date.now()}-${oid}`));
  for (const name of known.slice(mostKept)) ifPossible(() => fs.rmSync(path.join(layout.bases, name)));
}

interface InAllBases {
  bases: string[];
  paths: GitPath[];
}

/** The files that are known to be in every one of these commits. */
export function pathsInAll(layout: StateLayout, bases: string[]): GitPath[] {
  const isCurrent = (noted: InAllBases): boolean =>
    noted.bases.join() === bases.join() && Array.isArray(noted.paths);
  return ifPossible(() => readStored(layout.inAllBases, isCurrent)?.value?.paths) ?? [];
}

export function notePathsInAll(layout: StateLayout, noted: InAllBases): void {
  ifPossible(() => writeAtomic(layout.inAllBases, toStored(noted)));
}

function marks(layout: StateLayout): string[] {
  return listIfPresent(layout.bases)
    .filter((name) => /^\d+-[0-9a-f]+$/.test(name))
    .sort()
    .reverse();
}

function oidIn(mark: string): string {
  return mark.slice(mark.indexOf('-') + 1);
}
