import { type Assessment, assess } from '../check/assess.js';
import { configOnDisk } from '../check/disk-config.js';
import { type Item, needsReviewer } from '../check/item.js';
import { isOutOfRounds } from '../check/rounds.js';
import { type Session, withSession } from '../check/session.js';
import { currentFooting } from '../check/work.js';
import { GateError, toGateError, unavailableError, usageError } from '../errors.js';
import { supportedGitVersion } from '../git/version.js';
import { commandFor } from '../messages/next-step.js';
import type { StatusReport } from '../messages/status-report.js';
import { gatherBackground } from './background.js';
import { conclude, type ReviewOptions } from './conclude.js';
import { type Consultation, consult } from './consult.js';
import type { Exhibit } from './exhibit.js';
import { runFormatter } from './format.js';
import { prepareExhibits } from './prepare.js';
import { pruneIfDue } from './prune.js';
import { chooseReviewer } from './reviewers/index.js';

export type ReviewRequest = ReviewOptions & Pick<Consultation, 'dispute' | 'onProgress' | 'signal'>;

/** Shows the reviewer what is not covered, and returns what `status` then says. Nothing new means no call. */
export async function review(request: ReviewRequest = {}): Promise<StatusReport> {
  await withSession({ ...request, network: true }, async (session) => {
    configOnDisk(session.repo);
    await supportedGitVersion(session.git.place);
    // The programs to run come from HEAD's policy. A commit under review may be a stranger's.
    const footing = await currentFooting(session);
    const { format, reviewer: setting } = footing.policy.config;
    const look = (): Promise<Assessment> =>
      assess(session, { scope: request.scope, paths: request.paths, thorough: true });
    let assessment = await look();
    if (format && (await runFormatter(session, assessment, assessment.items.filter(needsReviewer), format)))
      assessment = await look();
    if (isOutOfRounds(session.records, assessment.items, assessment.footing.policy.config)) return;

    const exhibits = await chooseExhibits(session, assessment, request.dispute?.id);
    if (exhibits.length === 0) return;
    session.records.requireWritable();
    const shown = new Set(exhibits.flatMap(({ item, removal }) => [item, removal]));
    const bystanders = assessment.items.filter(
      (item) => !shown.has(item) && item.verdict.findings.length > 0,
    );
    try {
      const reviewer = chooseReviewer(setting, session.env);
      if (!reviewer)
        throw unavailableError(
          'No reviewer is installed.',
          'Install Codex, Claude Code or Gemini CLI, or set "reviewer" in .review-gate.json.',
        );
      const background = await gatherBackground(session, assessment);
      await consult(session, assessment, { ...request, reviewer, exhibits, bystanders, background });
    } catch (error) {
      const { kind, message, remedy } = toGateError(error);
      const offer = `Or a person reads the diff and approves it, in a terminal:\n  ${commandFor(session, 'approve', assessment)}`;
      throw new GateError(kind, message, `${remedy ?? 'Try again.'}\n${offer}`);
    }
  });
  const report = await conclude(request);
  await pruneIfDue(request);
  return report;
}

async function chooseExhibits(
  session: Session,
  assessment: Assessment,
  disputed: string | undefined,
): Promise<Exhibit[]> {
  const holdsDispute = ({ verdict, awaiting = [] }: Item): boolean =>
    verdict.state !== 'needs-approval' &&
    [...verdict.findings, ...awaiting].some(({ id }) => id === disputed);
  const items = assessment.items.filter(disputed ? holdsDispute : needsReviewer);
  if (disputed && items.length === 0) {
    throw usageError(
      `${disputed} is not open on any of these changes.`,
      'For a staged or committed version, add --staged or --commit REV.',
    );
  }
  return prepareExhibits(session, assessment, items, 'model');
}
