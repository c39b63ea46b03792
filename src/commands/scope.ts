import type { Scope } from '../check/work.js';

export interface ScopeFlags {
  staged?: boolean;
  commit?: string;
  plan?: string;
}

export function scopeOf({ staged, commit, plan }: ScopeFlags): Scope {
  if (commit !== undefined) return { kind: 'commit', revision: commit };
  if (plan !== undefined) return { kind: 'plan', file: plan };
  return { kind: staged ? 'staged' : 'worktree' };
}
