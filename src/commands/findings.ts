import { type Place, type Session, withSession } from '../check/session.js';
import { currentBase } from '../check/work.js';
import type { Finding } from '../gate/finding.js';
import { blocks, holding } from '../gate/path-rules.js';
import type { Closure, RecordedFinding } from '../gate/record.js';
import { withoutHolds } from '../gate/record.js';
import { ownCommand } from '../messages/own-command.js';
import type { StatusReport } from '../messages/status-report.js';
import { callingAgent } from '../platform/agents.js';
import { usageError } from '../platform/errors.js';
import { requirePerson } from '../platform/person.js';
import { usersShell } from '../platform/shell.js';
import { findTrunk } from '../receipts/publish/demand.js';
import { personsName } from './approve.js';
import { conclude } from './conclude.js';
import { type ReviewRequest, review } from './review.js';

export interface FindingRequest {
  id: string;
  reason: string;
}

const longestReason = 10_000;

/** Puts the author's argument to the reviewer, who may then resolve the finding with no change made. */
export async function dispute(
  request: FindingRequest & Omit<ReviewRequest, 'dispute'>,
): Promise<StatusReport> {
  const { id } = await withSession(request, async (session) => findOpen(session, request));
  return review({ ...request, dispute: { id, reason: request.reason } });
}

/** Closes a finding as no fault. Later reviews are told, so that they do not raise it again. */
export function dismiss(request: FindingRequest & Place): Promise<StatusReport> {
  return closeFinding('dismiss', request);
}

/** Closes a finding for every version. `first` runs once that is known to be allowed, and may still stop it. */
export async function closeFinding(
  action: Closure['action'],
  request: FindingRequest & Place,
  first?: (session: Session, finding: Finding) => Promise<void>,
): Promise<StatusReport> {
  const notes = await withSession(request, async (session) => {
    const finding = findOpen(session, request);
    const { rules } = (await currentBase(session)).policy;
    // It may have followed the code into a stricter folder.
    const held = copiesOf(session, finding.id).flatMap(({ holds, alsoOn = [] }) => [
      ...holds,
      ...alsoOn.map((path) => ({ path })),
    ]);
    if (blocks(holding(finding, held, rules), rules)) {
      const command = `${ownCommand(session)} ${action} ${finding.id} --reason ${usersShell(session.env).word(request.reason)}`;
      requirePerson(session.env, `${action} a blocking finding`, command);
    }
    await first?.(session, finding);
    const by = callingAgent(session.env) ?? (await personsName(session));
    session.records.add({ kind: 'closure', action, finding, by, reason: request.reason });
    return publishingNotes(session, finding);
  });
  const report = await conclude({ cwd: request.cwd, env: request.env });
  return { ...report, warnings: [...notes, ...report.warnings] };
}

/** A push tells only of the work that it brings, and this finding's work has been pushed already. */
async function publishingNotes(session: Session, { id }: Finding): Promise<string[]> {
  const isPublished = session.records.aboutFinding(id).some(({ receipt }) => receipt);
  const trunk = isPublished && (await findTrunk(session.git, 'origin'));
  if (!trunk) return [];
  const command = `${ownCommand(session)} attest ${trunk.commit.slice(0, 12)}..HEAD`;
  return [`It stays open for \`verify\` until you run this on its branch: ${command}`];
}

/** A finding as each review that left it open has it, the newest first. */
function copiesOf({ records }: Session, id: string): RecordedFinding[] {
  return records
    .aboutFinding(id)
    .flatMap((record) => (record.kind === 'review' ? record.findings : []))
    .filter((finding) => finding.id === id);
}

function findOpen(session: Session, { id: typed, reason }: FindingRequest): Finding {
  if (reason.trim() === '' || reason.length > longestReason) {
    throw usageError(`The reason must have between 1 and ${longestReason} characters.`);
  }
  const id = `F-${typed.trim().toLowerCase().replace(/^f-/, '')}`;
  const closure = session.records.aboutFinding(id).find((record) => record.kind === 'closure');
  if (closure) throw usageError(`${id} is closed already${closure.reason ? `: ${closure.reason}` : '.'}`);
  const [found] = copiesOf(session, id);
  if (!found) {
    throw usageError(
      `There is no finding "${typed}".`,
      `List the open ones: ${ownCommand(session)} findings`,
    );
  }
  return withoutHolds(found);
}
