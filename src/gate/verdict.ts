import { afterOf, type Change } from './change.js';
import { type Evidence, openFindings } from './evidence.js';
import { isExempt } from './exempt.js';
import { blocks, type Finding } from './finding.js';
import { needsPerson, policyPath, type Rules } from './policy.js';
import type { Step } from './record.js';
import { findRoute, strength } from './route.js';

export type ChangeState = 'exempt' | 'covered' | 'unreviewed' | 'below-floor' | 'findings' | 'needs-approval';

export interface Verdict {
  state: ChangeState;
  /** All that are open on the after-version, whether they block or not. */
  findings: Finding[];
  route?: Step[];
}

/** The one rule of coverage. Every hook, command and server check ends here. */
export function judge(change: Change, evidence: Evidence, rules: Rules): Verdict {
  if (isExempt(change, rules)) return { state: 'exempt', findings: [] };
  const isPolicy = change.path === policyPath;
  if (isPolicy && change.after === rules.storedPolicy) return { state: 'covered', findings: [] };

  const route = routeOf(change, evidence, rules);
  // Work that takes a file back to where it started brings none of that version's faults.
  if (route?.length === 0) return { state: 'covered', findings: [], route };

  const findings = openFindings(afterOf(change), evidence);
  if (!route) return { state: needsPerson(change.path, rules) ? 'needs-approval' : 'unreviewed', findings };
  if (findings.some((finding) => blocks(finding, rules.blockOn))) {
    return { state: 'findings', findings, route };
  }
  const meetsFloor = strength(route.at(-1) as Step) >= rules.passes;
  return { state: meetsFloor ? 'covered' : 'below-floor', findings, route };
}

/** A route made only of the steps that the rules admit for this path. */
export function routeOf(change: Change, evidence: Evidence, rules: Rules): Step[] | undefined {
  return findRoute(change, evidence, (step) => {
    if (step.replayOf && rules.match === 'exact') return false;
    return step.by !== 'model' || !needsPerson(change.path, rules);
  });
}

export function isSatisfied({ state }: Pick<Verdict, 'state'>): boolean {
  return state === 'exempt' || state === 'covered';
}
