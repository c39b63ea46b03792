import { digest } from '../platform/digest.js';

export interface Components {
  /** The tree id of the index, or a digest of its stage entries while it has conflicts. */
  index: string;
  /** The tree id of the worktree, with untracked files and without ignored ones. */
  worktree: string;
  /** A digest of the tracked changes against HEAD. */
  diff: string;
}

export interface TakenFingerprint extends Components {
  available: true;
  id: string;
}

/** It has no id, so there is nothing that could be compared. */
export interface UnavailableFingerprint {
  available: false;
  reason: string;
  remedy?: string;
}

export type Fingerprint = TakenFingerprint | UnavailableFingerprint;

export function fingerprintOf({ index, worktree, diff }: Components): TakenFingerprint {
  return { available: true, id: digest([index, worktree, diff].join('\n')), index, worktree, diff };
}

export function sameFingerprint(a: Fingerprint, b: Fingerprint): boolean {
  return a.available && b.available && a.id === b.id;
}
