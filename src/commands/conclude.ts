import { type AssessOptions, assess } from '../check/assess.js';
import { clearLikelyCommits } from '../check/clear.js';
import { decideWork } from '../check/decide.js';
import { type Place, type SessionOptions, withSession } from '../check/session.js';
import type { FileStatus } from '../gate/decision.js';
import { isSatisfied } from '../gate/verdict.js';
import type { StatusReport } from '../messages/status-report.js';
import { reportOn } from '../messages/status-report.js';

export type ReviewOptions = Place &
  Pick<AssessOptions, 'scope' | 'paths'> &
  Pick<SessionOptions, 'trusted' | 'policy'>;

/** Takes a fresh look once a review is in, since the files may have moved meanwhile, and clears what it covers. */
export function conclude(options: ReviewOptions, shown: FileStatus[] = []): Promise<StatusReport> {
  return withSession(options, async (session) => {
    const assessment = await assess(session, { scope: options.scope, paths: options.paths });
    await clearLikelyCommits(session, assessment);
    // Debt that has just been settled is no part of the work any more, but its review may have things to say.
    const listed = new Set(assessment.items.map(({ change }) => change.path));
    const changes = shown
      .filter(({ change, isPending }) => !isPending && !listed.has(change.path))
      .map(({ change }) => change);
    const { files } = await decideWork(session, { base: assessment.base, changes });
    const settled = files.filter(({ verdict }) => isSatisfied(verdict));
    return reportOn(session, { ...assessment, items: [...assessment.items, ...settled] });
  });
}
