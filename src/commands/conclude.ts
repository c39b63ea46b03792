import { type AssessOptions, assess } from '../check/assess.js';
import { clearLikelyCommits } from '../check/clear.js';
import { type Place, type SessionOptions, withSession } from '../check/session.js';
import type { StatusReport } from '../messages/status-report.js';
import { reportOn } from '../messages/status-report.js';

export type ReviewOptions = Place &
  Pick<AssessOptions, 'scope' | 'paths'> &
  Pick<SessionOptions, 'trusted' | 'policy'>;

/** Takes a fresh look once a review is in, since the files may have moved meanwhile, and clears what it covers. */
export function conclude(options: ReviewOptions): Promise<StatusReport> {
  return withSession(options, async (session) => {
    const assessment = await assess(session, { scope: options.scope, paths: options.paths });
    await clearLikelyCommits(session, assessment);
    return reportOn(session, assessment);
  });
}
