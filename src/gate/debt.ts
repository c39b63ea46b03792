import type { Change, GitPath } from './change.js';

/** For each path, the net change from its last trusted or covered version to the committed one. */
export type Debt = ReadonlyMap<GitPath, Change>;

export function toDebt(changes: Change[]): Debt {
  return new Map(changes.map((change) => [change.path, change]));
}

/** A change together with the debt under it, as a pull request would show the two. */
export function netOf(change: Change, debt: Debt): Change {
  const owed = debt.get(change.path);
  if (!owed) return change;
  const net: Change = { path: change.path, before: owed.before, after: change.after };
  return owed.conflicted || change.conflicted ? { ...net, conflicted: true } : net;
}
