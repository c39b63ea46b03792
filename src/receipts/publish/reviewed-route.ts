import { evidenceOn } from '../../check/evidence.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import { trustedCommitsIn, withoutCommits } from '../../gate/evidence.js';
import { blocks } from '../../gate/finding.js';
import { steppedOver } from '../../gate/following.js';
import type { Step } from '../../gate/record.js';
import { summarize } from '../../gate/route.js';
import { routeOf } from '../../gate/verdict.js';
import { type CoveredEntry, limits } from '../format/receipt.js';

/**
 * A route that rests on this clone's own reviews and proofs alone. It trusts whatever sits on a remote
 * branch, and anyone can put a commit there with `--no-verify`, so none of that trust may get into a
 * receipt. Nor may a route through a blocking finding, which as one entry would look clean.
 */
export async function reviewedRoute(
  session: Session,
  base: CommitBase,
  change: Change,
  following?: Step[],
): Promise<Step[] | undefined> {
  const { rules } = base.policy;
  const all = await evidenceOn(session, base, [change], following);
  const own = withoutCommits(all, new Set(trustedCommitsIn(all)));
  const steps = routeOf(change, own, rules);
  return steps?.length && !steppedOver(change, own).some((finding) => blocks(finding, rules.blockOn))
    ? steps
    : undefined;
}

/** A whole route as one entry, so that the versions along the way, which were never pushed, stay out. */
export function toEntry({ path, before, after }: Change, steps: Step[]): CoveredEntry {
  const { by, reviewers, coveredBy, passes, proofs } = summarize(steps);
  const names = (all: string[]): string[] => all.slice(0, limits.reviewers).map(shortName);
  return {
    path,
    before,
    after,
    by: by === 'person' || by === 'proof' ? by : 'model',
    reviewers: names(reviewers),
    coveredBy: by === 'person' || by === 'proof' ? undefined : names(coveredBy ?? []),
    passes,
    proofs: proofs?.filter((proof) => proof !== 'part'),
    replayed: steps.some(({ kind }) => kind === 'replay') || undefined,
  };
}

export function shortName(reviewer: string): string {
  return reviewer.slice(0, limits.reviewerLength);
}
