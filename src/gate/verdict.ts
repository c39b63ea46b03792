import { afterOf, type Change } from './change.js';
import { type Evidence, openFindings } from './evidence.js';
import { isExempt } from './exempt.js';
import type { Finding } from './finding.js';
import { steppedOver } from './following.js';
import { blocks, demandsOn, holding } from './path-rules.js';
import { needsPerson, policyPath, type Rules } from './policy.js';
import type { Proof, Step } from './record.js';
import { findRoute, isCoveredBy, passesOf, strength, summarize } from './route.js';

export type ChangeState = 'exempt' | 'covered' | 'unreviewed' | 'below-floor' | 'findings' | 'needs-approval';

export interface Verdict {
  state: ChangeState;
  /** All that are open on the after-version, whether they block or not. */
  findings: Finding[];
  /** Blocking findings on other versions, which follow to this one. Its next reviewer is shown them. */
  awaiting?: Finding[];
  /** Where rules name reviewers, it is there only if each of them has one. */
  route?: Step[];
  /** For each reviewer that rules name. */
  named?: Coverage[];
  /** Those of them who have yet to look. */
  owedBy?: string[];
  /** It has no route, but lies on the way of a change that has. That lets a commit in, as debt. */
  isPart?: boolean;
}

/** The route on which one reviewer saw every step, or any route where none is named. */
export interface Coverage {
  reviewer?: string;
  route?: Step[];
}

/** Whether one change to one file is covered. */
export function judge(change: Change, evidence: Evidence, rules: Rules): Verdict {
  if (isExempt(change, rules)) return { state: 'exempt', findings: [] };
  const isPolicy = change.path === policyPath;
  if (isPolicy && change.after === rules.storedPolicy) return { state: 'covered', findings: [] };

  const coverage = coverageOf(change, evidence, rules);
  const route = commonRoute(coverage);
  // Work that takes a file back to where it started brings none of that version's faults.
  if (route?.length === 0) return { state: 'covered', findings: [], route };

  const held = (finding: Finding): Finding => holding(finding, [change], rules);
  const findings = openFindings(afterOf(change), evidence).map(held);
  const verdict = (state: ChangeState, owing: Coverage[] = []): Verdict => {
    const owedBy = owing.flatMap(({ reviewer }) => reviewer ?? []);
    const isNamed = coverage.some(({ reviewer }) => reviewer);
    return { state, findings, ...(route && { route }), ...(isNamed && { named: coverage, owedBy }) };
  };
  const unseen = needsPerson(change.path, rules) ? 'needs-approval' : 'unreviewed';
  if (!route)
    return verdict(
      unseen,
      coverage.filter((one) => !one.route),
    );

  const isBlocking = (finding: Finding): boolean => blocks(finding, rules);
  const awaiting = steppedOver(change, evidence).map(held).filter(isBlocking);
  if (awaiting.length > 0) return { ...verdict(unseen, coverage), awaiting };
  if (findings.some(isBlocking)) return verdict('findings');
  const short = coverage.filter((one) => strength({ passes: passesOf(one.route ?? []) }) < rules.passes);
  return verdict(short.length === 0 ? 'covered' : 'below-floor', short);
}

/** Routes made only of the steps that the rules admit for this path. Two halves by two reviewers are neither's. */
export function coverageOf(change: Change, evidence: Evidence, rules: Rules): Coverage[] {
  const admits = (step: Step): boolean => {
    if (step.signers && !evidence.countsReceipts) return false;
    if (step.kind === 'replay' && rules.match === 'exact') return false;
    return (step.by !== 'model' && !step.coveredBy && !step.proofs) || !needsPerson(change.path, rules);
  };
  const { reviewers } = demandsOn([change], rules);
  if (reviewers.length === 0) return [{ route: findRoute(change, evidence, admits) }];
  return reviewers.map((reviewer) => ({
    reviewer,
    route: findRoute(change, evidence, (step) => isCoveredBy(step, reviewer) && admits(step)),
  }));
}

export function routeOf(change: Change, evidence: Evidence, rules: Rules): Step[] | undefined {
  return commonRoute(coverageOf(change, evidence, rules));
}

function commonRoute(coverage: Coverage[]): Step[] | undefined {
  return coverage.every(({ route }) => route) ? coverage[0]?.route : undefined;
}

/** All the routes that were found, though some reviewer may lack one. */
export function routesIn({ route, named = [{ route }] }: Verdict): Step[][] {
  return named.flatMap((one) => (one.route ? [one.route] : []));
}

/** The reviewers who have each seen all of a change. Nothing, if it rests on no model. */
export function seenBy(verdict: Verdict): string[] | undefined {
  const lists = routesIn(verdict).map((route) => summarize(route).coveredBy);
  return lists.every(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined;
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
