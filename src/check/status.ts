import { pathText } from '../gate/change.js';
import { policyFile } from '../gate/policy.js';
import { ownCommand } from '../messages/own-command.js';
import { type StatusReport, statusReport } from '../messages/status-report.js';
import { deadHooks } from '../setup/live-wiring.js';
import { isInstalled, isOff } from '../state/installation.js';
import { type Assessment, type AssessOptions, assess } from './assess.js';
import { configOnDisk } from './disk-config.js';
import { type Place, type Session, withSession } from './session.js';

/** Each change and debt with its state, the open findings, and the next step. */
export function status(options: Place & Pick<AssessOptions, 'scope' | 'paths'> = {}): Promise<StatusReport> {
  return withSession(options, async (session) => {
    configOnDisk(session.repo);
    const [assessment, warnings] = await Promise.all([assess(session, options), setupWarnings(session)]);
    return reportOn(session, assessment, warnings);
  });
}

export function reportOn(session: Session, assessment: Assessment, warnings: string[] = []): StatusReport {
  return statusReport(session, assessment, [
    ...warnings,
    ...policyWarnings(session, assessment),
    ...indexWarnings(assessment),
  ]);
}

async function setupWarnings(session: Session): Promise<string[]> {
  const command = ownCommand(session);
  if (!isInstalled(session.layout)) {
    return [`The gate is not installed in this clone. Install it: ${command} init`];
  }
  if (isOff(session.layout)) return [`The gate is off in this clone. Switch it on: ${command} on`];
  const dead = await deadHooks(session);
  return dead.length === 0
    ? []
    : [`The gate is not live: git does not run its ${dead.join(', ')}. Find out why: ${command} doctor`];
}

function policyWarnings(session: Session, { footing }: Assessment): string[] {
  const onDisk = configOnDisk(session.repo);
  if (!onDisk || JSON.stringify(onDisk) === JSON.stringify(footing.policy.config)) return [];
  return [
    `The edit to ${policyFile} has not taken effect yet. It does once a person has approved it and it is committed.`,
  ];
}

/** The worktree is satisfied, and yet a plain `git commit` would be refused. */
function indexWarnings({ staleInIndex: [first, ...others] }: Assessment): string[] {
  if (first === undefined) return [];
  const files = others.length === 0 ? pathText(first) : `${pathText(first)} and ${others.length} more`;
  return [
    `The index holds an earlier version of ${files}, which is not covered. Stage the reviewed one before you commit.`,
  ];
}
