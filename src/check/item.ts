import type { Version } from '../gate/change.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { isSatisfied } from '../gate/verdict.js';
import type { Weighed } from './weigh.js';
import type { Withheld } from './withheld.js';

/** One file's part in a check. Its change is net of debt. */
export interface Item extends Weighed {
  /** The version in the parent. It differs from `change.before` where there is debt. */
  committed: Version;
  /** Whether the work that is being judged changes the file, beside any debt. */
  isPending: boolean;
  isDebt: boolean;
  isUntracked: boolean;
  withheld?: Withheld;
  /** Blocking findings on an earlier version, which the next review of this one is shown. */
  awaiting?: Finding[];
}

export type GateState = 'satisfied' | 'unreviewed' | 'findings';

export function unsatisfied(items: Item[]): Item[] {
  return items.filter(({ verdict }) => !isSatisfied(verdict));
}

export function stateOf(items: Item[]): GateState {
  const open = unsatisfied(items);
  if (open.length === 0) return 'satisfied';
  return open.some(({ verdict }) => verdict.state === 'findings') ? 'findings' : 'unreviewed';
}

export function findingsOf(items: Item[]): Finding[] {
  return distinctFindings(items.flatMap(({ verdict, awaiting = [] }) => [...verdict.findings, ...awaiting]));
}

export function needsReviewer({ verdict }: Item): boolean {
  return verdict.state === 'unreviewed' || verdict.state === 'below-floor';
}
