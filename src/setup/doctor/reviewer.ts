import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import { policyFile } from '../../gate/policy.js';
import { ownCommand } from '../../messages/own-command.js';
import { runProgram } from '../../platform/programs/run-program.js';
import { installedClis, lineUp, type Reviewer, toReviewer } from '../../review/reviewers/index.js';
import { readNamedReviewers } from '../../state/named-reviewers.js';
import { type Check, failed, passed } from './check.js';

// The first with `--safe-mode`.
const oldestClaude = '2.1.169';

/** Checks each reviewer that a person or an agent could get. No model is asked: a call would cost money. */
export async function checkReviewer(session: Session, config: Config): Promise<Check> {
  const installed = installedClis(session.env);
  const named = readNamedReviewers(session.layout);
  const check = describeReviewers(session, config, named);
  const reviewers = reviewersFor(session, config, named, ['', ...installed]);
  const hasClaude =
    installed.includes('claude') && reviewers.some(({ name, vendor }) => vendor && name === 'claude');
  const version = check.ok && hasClaude ? await versionOf(session, 'claude') : undefined;
  if (!version || version.localeCompare(oldestClaude, 'en', { numeric: true }) >= 0) return check;
  return failed('reviewer', `claude is ${version}, and a review needs ${oldestClaude}`, 'claude update');
}

/** Who reviews, and so who is sent diffs. `init` names every CLI that is installed. */
export function describeReviewers(
  session: Session,
  config: Config,
  named: string[] = installedClis(session.env),
): Check {
  const reviewers = reviewersFor(session, config, named, ['']);
  const [first, ...standIns] = reviewers;
  if (!first) {
    const approve = `${ownCommand(session)} approve`;
    return passed(
      'reviewer',
      `you, with \`${approve}\`; no reviewer's CLI is installed, so diffs go nowhere`,
    );
  }
  const missing = reviewers.filter((reviewer) => !reviewer.isInstalled(session.repo.top));
  if (missing.length === reviewers.length) {
    return failed(
      'reviewer',
      `${first.name} is not installed`,
      `install it, or change "reviewer" in ${policyFile}`,
    );
  }
  const describe = (reviewer: Reviewer): string => {
    const { name, vendor } = reviewer;
    if (missing.includes(reviewer)) return `${name}, which is not installed`;
    return vendor ? `${name}, so diffs are sent to ${vendor}` : `${name}, which is given the diffs`;
  };
  const [forItself = first] = reviewersFor(session, config, named, [first.name]);
  const when = config.reviewer ? 'if that is unavailable' : 'if that has no login';
  const clauses = [
    describe(first),
    ...standIns.map((reviewer) => `${when}, ${describe(reviewer)}`),
    ...(forItself.name === first.name ? [] : [`when ${first.name} itself asks, ${describe(forItself)}`]),
  ];
  const reach = `It can read tracked files too, unless ${policyFile} has "context": "diff"`;
  return passed('reviewer', clauses.join('; ') + (config.context === 'diff' ? '' : `. ${reach}`));
}

/** The line-ups of these agents, one after the other. A person has no name. */
function reviewersFor({ env }: Session, config: Config, named: string[], agents: string[]): Reviewer[] {
  return agents
    .flatMap((agent) => lineUp(config, env, named, agent).settings)
    .map((setting) => toReviewer(setting, env));
}

async function versionOf({ repo, env }: Session, name: string): Promise<string | undefined> {
  const { stdout } = await runProgram({
    label: name,
    argv: [name, '--version'],
    cwd: repo.top,
    env,
    timeout: 30,
  });
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
}
