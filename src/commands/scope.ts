import type { Scope } from '../check/work.js';
import { usageError } from '../platform/errors.js';

export interface ScopeFlags {
  staged?: boolean;
  tracked?: boolean;
  commit?: string;
  range?: string;
  plan?: string;
}

export function scopeOf({ staged, tracked, commit, range, plan }: ScopeFlags): Scope {
  if (commit !== undefined) return { kind: 'commit', revision: commit };
  if (range !== undefined) return parseRange(range);
  if (plan !== undefined) return { kind: 'plan', file: plan };
  if (staged) return { kind: 'staged' };
  return { kind: tracked ? 'tracked' : 'worktree' };
}

/** As in git, an end that is left out is HEAD. Two dots and three both start from the merge base. */
function parseRange(range: string): Scope {
  const [base, head, ...others] = range.trim().split(/\.{2,3}/);
  if (head === undefined || others.length > 0 || !(base || head)) {
    throw usageError(`"${range}" is not a range.`, 'Name one as BASE..HEAD, such as main..topic.');
  }
  return { kind: 'range', base: base || 'HEAD', head: head || 'HEAD', isWhole: true };
}
