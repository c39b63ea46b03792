import { type AssessOptions, assess } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { ownCommand } from '../messages/own-command.js';
import type { StatusReport } from '../messages/status-report.js';
import { reportOn } from '../messages/status-report.js';
import { isInstalled, isOff } from '../state/installation.js';
import { deadHooks } from '../wiring/live.js';
import { findingsToLand } from './landing.js';

/** Each change and debt with its state, the open findings, and the next step. */
export function status(options: Place & Pick<AssessOptions, 'scope' | 'paths'> = {}): Promise<StatusReport> {
  return withSession(options, async (session) => {
    configOnDisk(session.repo);
    const [assessment, warnings] = await Promise.all([assess(session, options), setupWarnings(session)]);
    const report = reportOn(session, assessment, warnings);
    const toLand = await findingsToLand(session, assessment);
    const notes = toLand.map(
      ({ id }) => `${id} is open on others' work here, and stops a push to the default branch.`,
    );
    return { ...report, findings: [...report.findings, ...toLand], warnings: [...report.warnings, ...notes] };
  });
}

async function setupWarnings(session: Session): Promise<string[]> {
  const command = ownCommand(session);
  if (!isInstalled(session.layout)) {
    return [`The gate is not installed in this clone. Install it: ${command} init`];
  }
  if (isOff(session.layout)) return [`The gate is off in this clone. Switch it on: ${command} on`];
  const dead = await deadHooks(session.git);
  return dead.length === 0
    ? []
    : [`The gate is not live: git does not run its ${dead.join(', ')}. Find out why: ${command} doctor`];
}
