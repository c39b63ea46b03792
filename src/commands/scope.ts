import type { Scope } from '../check/work.js';

export interface ScopeFlags {
  staged?: boolean;
  tracked?: boolean;
  commit?: string;
  plan?: string;
}

export function scopeOf({ staged, tracked, commit, plan }: ScopeFlags): Scope {
  if (commit !== undefined) return { kind: 'commit', revision: commit };
  if (plan !== undefined) return { kind: 'plan', file: plan };
  if (staged) return { kind: 'staged' };
  return { kind: tracked ? 'tracked' : 'worktree' };
}
