import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import { policyFile } from '../../gate/policy.js';
import { ownCommand } from '../../messages/own-command.js';
import { chooseReviewer } from '../../review/reviewers/index.js';
import { type Check, failed, passed } from './check.js';

/** Who reviews, and so who is sent diffs. Nobody is asked anything: a call would cost money. */
export function checkReviewer(session: Session, config: Config): Check {
  const reviewer = chooseReviewer(config.reviewer, session.env);
  if (!reviewer) {
    const approve = `${ownCommand(session)} approve`;
    return passed(
      'reviewer',
      `you, with \`${approve}\`; no reviewer's CLI is installed, so diffs go nowhere`,
    );
  }
  const { name, vendor } = reviewer;
  if (!reviewer.isInstalled(session.repo.top)) {
    return failed(
      'reviewer',
      `${name} is not installed`,
      `install it, or change "reviewer" in ${policyFile}`,
    );
  }
  if (!vendor) return passed('reviewer', `${name}, which is given the diffs`);
  const choice = config.reviewer
    ? ''
    : ` (an agent may get another vendor's CLI, until ${policyFile} names one)`;
  return passed('reviewer', `${name}, so diffs are sent to ${vendor}${choice}`);
}
