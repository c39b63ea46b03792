import { type Assessment, assess } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import { isOutOfRounds } from '../check/rounds.js';
import { type Session, withSession } from '../check/session.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf, needsReviewer } from '../gate/decision.js';
import { supportedGitVersion } from '../git/version.js';
import { describeNext } from '../messages/lists.js';
import { commandFor } from '../messages/next-step.js';
import type { StatusReport } from '../messages/status-report.js';
import { GateError, toGateError, usageError } from '../platform/errors.js';
import { programSource } from '../review/approved/source.js';
import { gatherBackground } from '../review/background.js';
import { type Consultation, consult } from '../review/consult.js';
import type { FileDiff } from '../review/file-diff.js';
import { runFormatter } from '../review/format.js';
import { withLineup } from '../review/lineup.js';
import { possibleFixes } from '../review/possible-fixes.js';
import { prepareFileDiffs } from '../review/prepare.js';
import { pruneIfDue } from '../review/prune.js';
import { hasTools, prepareTools } from '../review/tools/index.js';
import { conclude, type ReviewOptions } from './conclude.js';

export type ReviewRequest = ReviewOptions & Pick<Consultation, 'dispute' | 'onProgress' | 'signal'>;

/** Shows the reviewer what is not covered, and returns what `status` then says. Nothing new means no call. */
export async function review(request: ReviewRequest = {}): Promise<StatusReport> {
  const warnings: string[] = [];
  await withSession({ ...request, network: true }, async (session) => {
    if (session.env.REVIEW_GATE_REVIEWER) {
      throw usageError('A reviewer cannot ask for a review: it would be asked again.');
    }
    const saved = configOnDisk(session.repo);
    const [source] = await Promise.all([
      programSource(session, request),
      supportedGitVersion(session.git.place),
    ]);
    const assessment = await assessFormatted(session, request, source.config.format);
    if (isOutOfRounds(session.records, assessment.items, assessment.base.policy.config)) return;

    const fileDiffs = await chooseFileDiffs(session, assessment, request.dispute?.id);
    if (fileDiffs.length === 0) return;
    session.records.requireWritable();
    const shown = new Set(fileDiffs.flatMap(({ item, removal }) => [item, removal]));
    const unshownFiles = assessment.items.filter(
      (item) => !shown.has(item) && item.verdict.findings.length > 0,
    );
    const background = await gatherBackground(session, assessment, (warning) => warnings.push(warning));
    try {
      const tools = hasTools([source.config, saved]) ? await prepareTools(session, assessment) : undefined;
      const ask = (lineup: Consultation['lineup']): Promise<string[]> =>
        consult(session, assessment, { ...request, lineup, fileDiffs, unshownFiles, background, tools });
      warnings.push(...(await withLineup(session, { ...source, assessment }, ask)));
    } catch (error) {
      const { kind, message, remedy = 'Try again.' } = toGateError(error);
      const offer = describeNext(
        'Or a person reads the diff and approves it, in a terminal',
        commandFor(session, 'approve', assessment),
      );
      throw new GateError(kind, message, `${remedy}\n${offer}`);
    }
  });
  const report = await conclude(request);
  await pruneIfDue(request);
  return { ...report, warnings: [...warnings, ...report.warnings] };
}

/** The formatter goes first, so that the bytes which are reviewed are final. */
async function assessFormatted(
  session: Session,
  { scope, paths }: ReviewRequest,
  format: string[] | undefined,
): Promise<Assessment> {
  const options = { scope, paths };
  const assessment = await assess(session, options);
  const hasRun =
    format && (await runFormatter(session, assessment, assessment.items.filter(needsReviewer), format));
  return hasRun ? assess(session, options) : assessment;
}

async function chooseFileDiffs(
  session: Session,
  assessment: Assessment,
  disputed: string | undefined,
): Promise<FileDiff[]> {
  const holdsDispute = (item: FileStatus): boolean =>
    item.verdict.state !== 'needs-approval' && findingsOf([item]).some(({ id }) => id === disputed);
  const items = assessment.items.filter(disputed ? holdsDispute : needsReviewer);
  if (disputed && items.length === 0) {
    throw usageError(
      `${disputed} is not open on any of these changes.`,
      'For a staged or committed version, add --staged or --commit REV.',
    );
  }
  const fileDiffs = await prepareFileDiffs(session, assessment, items, 'model');
  return [...fileDiffs, ...(await possibleFixes(session, assessment))];
}
