import type { Session } from '../check/session.js';
import type { Config } from '../config/schema.js';
import { readNamedReviewers } from '../state/named-reviewers.js';
import { noReviewer } from './ask.js';
import { type Lineup, lineUp } from './reviewers/index.js';

export function withLineup<Result>(
  session: Session,
  config: Config,
  work: (lineup: Lineup & { cwd: string }) => Promise<Result>,
): Promise<Result> {
  const lineup = lineUp(config, session.env, readNamedReviewers(session.layout));
  if (lineup.settings.length === 0) throw noReviewer();
  return work({ ...lineup, cwd: session.repo.top });
}
