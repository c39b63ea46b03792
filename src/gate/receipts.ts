import type { Change, GitPath } from './change.js';
import { findingsOf } from './decision.js';
import type { Evidence } from './evidence.js';
import { openFindings, resolvedOn, targetOf } from './evidence.js';
import { type Finding, isAsSevereAs, type Severity } from './finding.js';
import { blocks } from './path-rules.js';
import { needsPerson, type Rules } from './policy.js';
import type { Step } from './record.js';
import { isSatisfied, judge } from './verdict.js';

/* The rules that `verify` adds to those of a push. */

/**
 * An approval of the policy or the signers is void once BASE has changed that file. Otherwise the
 * approval that once listed a key would cover listing it again after it was revoked.
 */
export function withoutStaleApprovals<Entry extends Change>(
  entries: Entry[],
  changedSince: GitPath[],
): Entry[] {
  return entries.filter(({ path }) => !changedSince.includes(path));
}

/** What merging a range into BASE would do. */
export interface Landing {
  /** From BASE to the merge. */
  onBase: Change[];
  /** From what the two sides' covered work accounts for to the merge. */
  onBothSides: Change[];
  conflicted: GitPath[];
}

/**
 * The parts of a landing that need cover of their own. There are two. A branch cut before a key was
 * listed and then revoked can list it again. And git carries an exempt edit into a file that the other
 * side has made code. A conflict is left for the commit that resolves it.
 */
export function toJudgeOnLanding(landing: Landing, rules: Rules): Omit<Landing, 'conflicted'> {
  const isClean = ({ path }: Change): boolean => !landing.conflicted.includes(path);
  const isPolicy = ({ path }: Change): boolean => needsPerson(path, rules);
  return {
    onBase: landing.onBase.filter((change) => isClean(change) && isPolicy(change)),
    onBothSides: landing.onBothSides.filter((change) => isClean(change) && !isPolicy(change)),
  };
}

export function idsThatBlock(findings: Pick<Finding, 'id' | 'severity'>[], blockOn: Severity): Set<string> {
  return new Set(findings.filter((finding) => isAsSevereAs(finding.severity, blockOn)).map(({ id }) => id));
}

/**
 * The reviewer of a rename saw only what changed, so the step stands on the file under its old name. That
 * holds if a route leads there, and each blocking finding on the way has been put to the rename's reviewer.
 * Otherwise a rename would pass off a new file that nobody has read, and take its debt away with the old name.
 */
export function isRenameGrounded(step: Step, origin: Change, evidence: Evidence, rules: Rules): boolean {
  const verdict = judge(origin, evidence, rules);
  if (!verdict.route) return isSatisfied(verdict);
  const target = targetOf(step);
  const known = [...resolvedOn(target, evidence), ...openFindings(target, evidence).map(({ id }) => id)];
  return findingsOf([{ change: origin, verdict }]).every(
    (finding) => !blocks(finding, rules) || known.includes(finding.id),
  );
}
