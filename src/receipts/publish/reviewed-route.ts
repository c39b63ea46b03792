import type { Session } from '../../check/session.js';
import { afterOf, type Change } from '../../gate/change.js';
import { openFindings, trustedCommitsIn, withoutCommits } from '../../gate/evidence.js';
import { distinctFindings, type Finding } from '../../gate/finding.js';
import type { Rules } from '../../gate/policy.js';
import type { Step } from '../../gate/record.js';
import { summarize } from '../../gate/route.js';
import { routeOf } from '../../gate/verdict.js';
import { limits, type ReviewedEntry } from '../format/receipt.js';

export interface ReviewedRoute {
  steps: Step[];
  /** Those that are open where it ends. */
  findings: Finding[];
}

/**
 * A route that rests on reviews alone. This clone trusts whatever sits on a remote branch, and anyone
 * can put a commit there with `--no-verify`, so none of that trust may get into a receipt.
 */
export function reviewedRoute({ loader }: Session, change: Change, rules: Rules): ReviewedRoute | undefined {
  const all = loader.evidenceFor([change]);
  const steps = routeOf(change, withoutCommits(all, new Set(trustedCommitsIn(all))), rules);
  return steps?.length ? { steps, findings: openFindings(afterOf(change), all) } : undefined;
}

/** A whole route as one entry, so that the versions along the way, which were never pushed, stay out. */
export function toEntry({ path, before, after }: Change, { steps, findings }: ReviewedRoute): ReviewedEntry {
  const { by, reviewers, passes } = summarize(steps);
  return {
    path,
    before,
    after,
    by: by === 'person' ? 'person' : 'model',
    reviewers: reviewers.slice(0, limits.reviewers).map((name) => name.slice(0, limits.reviewerLength)),
    passes,
    replayed: steps.some(({ kind }) => kind === 'replay') || undefined,
    openFinding: distinctFindings(findings)[0]?.severity,
  };
}
