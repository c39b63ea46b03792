import type { Change, Version } from './change.js';
import { type Evidence, factsAbout } from './evidence.js';
import type { Grounds, Step } from './record.js';

/**
 * Finds steps that lead from a change's before to its after. The last step decides whether the
 * floor of reviews is met, so the one with the most passes is tried first.
 */
export function findRoute(
  change: Change,
  evidence: Evidence,
  admits: (step: Step) => boolean,
): Step[] | undefined {
  if (change.before === change.after && !change.conflicted) return [];
  const stepsTo = (version: Version): Step[] =>
    factsAbout({ path: change.path, version }, evidence).steps.filter(admits);

  const visited = new Set<Version>([change.after]);
  for (const last of stepsTo(change.after).sort((a, b) => strength(b) - strength(a))) {
    const queue: Link[] = [{ step: last }];
    for (const link of queue) {
      const { from } = link.step;
      if (from === change.before) return unlink(link);
      if (visited.has(from)) continue;
      visited.add(from);
      queue.push(...stepsTo(from).map((step) => ({ step, next: link })));
    }
  }
  return undefined;
}

export function strength({ passes }: Pick<Step, 'passes'>): number {
  return passes === 'enough' ? Number.MAX_SAFE_INTEGER : passes;
}

/** Whether a reviewer saw every step. A new review may build only on such a route, or it would vouch for trusted work. */
export function isAllReviewed(route: Step[]): boolean {
  return route.length > 0 && route.every(({ commits = [] }) => commits.length === 0);
}

/** What a whole route rests on, as if it were one step. The route is not empty. */
export function summarize(route: Grounds[]): Grounds {
  const restsOn = (by: Grounds['by']): boolean => route.some((step) => step.by === by);
  const all = <Value>(pick: (step: Grounds) => Value[] | undefined): Value[] => [
    ...new Set(route.flatMap((step) => pick(step) ?? [])),
  ];
  const sawAll = (reviewer: string): boolean => route.every((step) => isCoveredBy(step, reviewer));
  const proofs = all((step) => step.proofs);
  const signers = all((step) => step.signers);
  return {
    by: (['model', 'person', 'trusted'] as const).find(restsOn) ?? 'proof',
    reviewers: all((step) => step.reviewers),
    coveredBy:
      restsOn('model') || route.some((step) => step.coveredBy)
        ? all((step) => step.coveredBy).filter(sawAll)
        : undefined,
    passes: passesOf(route),
    proofs: proofs.length > 0 ? proofs : undefined,
    commits: all((step) => step.commits),
    signers: signers.length > 0 ? signers : undefined,
  };
}

export function isCoveredBy({ coveredBy }: Grounds, reviewer: string): boolean {
  return coveredBy?.includes(reviewer) ?? true;
}

/** The last step decides, unless it is a proof: formatting a file is no second look at it. */
export function passesOf(route: Grounds[]): Grounds['passes'] {
  return route.findLast(({ by }) => by !== 'proof')?.passes ?? 'enough';
}

interface Link {
  step: Step;
  next?: Link;
}

function unlink(first: Link): Step[] {
  const route: Step[] = [];
  for (let link: Link | undefined = first; link; link = link.next) route.push(link.step);
  return route;
}
