import { afterOf, type Change } from './change.js';
import { type Evidence, openFindings } from './evidence.js';
import { isExempt } from './exempt.js';
import { blocks, type Finding } from './finding.js';
import { steppedOver } from './following.js';
import { needsPerson, policyPath, type Rules } from './policy.js';
import type { Proof, Step } from './record.js';
import { findRoute, passesOf, strength, summarize } from './route.js';

export type ChangeState = 'exempt' | 'covered' | 'unreviewed' | 'below-floor' | 'findings' | 'needs-approval';

export interface Verdict {
  state: ChangeState;
  /** All that are open on the after-version, whether they block or not. */
  findings: Finding[];
  /** Blocking findings on other versions, which follow to this one. Its next reviewer is shown them. */
  awaiting?: Finding[];
  route?: Step[];
  /** It has no route, but lies on the way of a change that has. That lets a commit in, as debt. */
  isPart?: boolean;
}

/** Whether one change to one file is covered. */
export function judge(change: Change, evidence: Evidence, rules: Rules): Verdict {
  if (isExempt(change, rules)) return { state: 'exempt', findings: [] };
  const isPolicy = change.path === policyPath;
  if (isPolicy && change.after === rules.storedPolicy) return { state: 'covered', findings: [] };

  const route = routeOf(change, evidence, rules);
  // Work that takes a file back to where it started brings none of that version's faults.
  if (route?.length === 0) return { state: 'covered', findings: [], route };

  const findings = openFindings(afterOf(change), evidence);
  const unseen = needsPerson(change.path, rules) ? 'needs-approval' : 'unreviewed';
  if (!route) return { state: unseen, findings };

  const isBlocking = (finding: Finding): boolean => blocks(finding, rules.blockOn);
  const awaiting = steppedOver(change, evidence).filter(isBlocking);
  if (awaiting.length > 0) return { state: unseen, findings, awaiting, route };
  if (findings.some(isBlocking)) return { state: 'findings', findings, route };
  const meetsFloor = strength({ passes: passesOf(route) }) >= rules.passes;
  return { state: meetsFloor ? 'covered' : 'below-floor', findings, route };
}

/** A route made only of the steps that the rules admit for this path. */
export function routeOf(change: Change, evidence: Evidence, rules: Rules): Step[] | undefined {
  return findRoute(change, evidence, (step) => {
    if (step.signers && !evidence.countsReceipts) return false;
    if (step.kind === 'replay' && rules.match === 'exact') return false;
    return (step.by !== 'model' && !step.proofs) || !needsPerson(change.path, rules);
  });
}

export function isSatisfied({ state }: Pick<Verdict, 'state'>): boolean {
  return state === 'exempt' || state === 'covered';
}

/** What covers a change, in a word. Only what a reviewer saw, in part at least, is called reviewed. */
export function basisOf({ route = [], isPart }: Verdict): 'reviewed' | 'trusted' | Proof {
  if (isPart) return 'part';
  const { by, proofs = [] } = summarize(route);
  if (by === 'model' || by === 'person') return 'reviewed';
  return proofs.at(-1) ?? 'trusted';
}

export interface JudgedChange {
  change: Change;
  verdict: Verdict;
}
