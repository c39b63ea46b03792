import { evidenceOn } from '../../check/evidence.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import { trustedCommitsIn, withoutCommits } from '../../gate/evidence.js';
import type { Finding } from '../../gate/finding.js';
import { steppedOver } from '../../gate/following.js';
import { blocks, holding } from '../../gate/path-rules.js';
import type { Step } from '../../gate/record.js';
import { summarize } from '../../gate/route.js';
import type { Coverage } from '../../gate/verdict.js';
import { coverageOf } from '../../gate/verdict.js';
import { type CoveredEntry, limits } from '../format/receipt.js';

/**
 * The routes that rest on this clone's own reviews and proofs alone: one, or one for each reviewer that
 * rules name and that has been heard here. The clone trusts whatever sits on a remote
 * branch, and anyone can put a commit there with `--no-verify`, so none of that trust may get into a
 * receipt. Nor may a route through a blocking finding, which as one entry would look clean.
 */
export async function reviewedRoutes(
  session: Session,
  base: CommitBase,
  change: Change,
  following?: Step[],
): Promise<ReviewedRoute[]> {
  const { rules } = base.policy;
  const all = await evidenceOn(session, base, [change], following);
  const own = withoutCommits(all, new Set(trustedCommitsIn(all)));
  const found = coverageOf(change, own, rules).filter((one): one is ReviewedRoute =>
    Boolean(one.route?.length),
  );
  const isBlocking = (finding: Finding): boolean => blocks(holding(finding, [change], rules), rules);
  return found.length > 0 && !steppedOver(change, own).some(isBlocking) ? found : [];
}

export type ReviewedRoute = Coverage & { route: Step[] };

/** A whole route as one entry, so that the versions along the way, which were never pushed, stay out. */
export function toEntry({ path, before, after }: Change, steps: Step[]): CoveredEntry {
  const { by, reviewers, coveredBy, passes, proofs } = summarize(steps);
  // So it does where a person read only what had followed a model's review.
  const restsOnModel = coveredBy !== undefined || by === 'trusted';
  const names = (all: string[]): string[] => all.slice(0, limits.reviewers).map(shortName);
  return {
    path,
    before,
    after,
    by: restsOnModel ? 'model' : by,
    reviewers: names(reviewers),
    coveredBy: restsOnModel ? names(coveredBy ?? []) : undefined,
    passes,
    proofs: proofs?.filter((proof) => proof !== 'part'),
    replayed: steps.some(({ kind }) => kind === 'replay') || undefined,
  };
}

export function shortName(reviewer: string): string {
  return reviewer.slice(0, limits.reviewerLength);
}
