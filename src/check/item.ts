import type { Version } from '../gate/change.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { isSatisfied } from '../gate/verdict.js';
import type { Git } from '../git/git.js';
import type { Weighed } from './weigh.js';
import { reasonToWithhold, type Withheld } from './withheld.js';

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

// Enough to give the right next step for any ordinary change. A review looks at every file.
const mostInspected = 200;
const atOnce = 16;

/** Finds the changes that no model may be shown, and hands them to a person. */
export async function markWithheld(git: Git, items: Item[], { thorough = false } = {}): Promise<void> {
  const candidates = items
    .filter(needsReviewer)
    .filter(({ isUntracked }, index) => thorough || isUntracked || index < mostInspected);
  for (let start = 0; start < candidates.length; start += atOnce) {
    const inspections = candidates.slice(start, start + atOnce).map(async (item) => {
      item.withheld = await reasonToWithhold(git, item, thorough);
      if (item.withheld) item.verdict = { ...item.verdict, state: 'needs-approval' };
    });
    await Promise.all(inspections);
  }
}
