import { type Assessment, assess } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import { isOutOfRounds } from '../check/rounds.js';
import { type Session, withSession } from '../check/session.js';
import { isWholeRange } from '../check/work.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf, needsReviewer, unsatisfied } from '../gate/decision.js';
import type { Step } from '../gate/record.js';
import { supportedGitVersion } from '../git/version.js';
import { describeNext } from '../messages/lists.js';
import { commandFor } from '../messages/next-step.js';
import type { StatusReport } from '../messages/status-report.js';
import { displayPath, reportOn } from '../messages/status-report.js';
import { GateError, toGateError, usageError } from '../platform/errors.js';
import type { ProgramSource } from '../review/approved/source.js';
import { programSource } from '../review/approved/source.js';
import { gatherBackground } from '../review/background/index.js';
import { type Consultation, consult, plannedCalls } from '../review/consult.js';
import type { FileDiff } from '../review/file-diff.js';
import { formatSteps, formatWork } from '../review/format.js';
import { withLineup } from '../review/lineup.js';
import { possibleFixes, untoldChanges } from '../review/possible-fixes.js';
import { prepareFileDiffs } from '../review/prepare.js';
import { pruneIfDue } from '../review/prune.js';
import { showableIn, withRepeats } from '../review/range.js';
import { lineUp, toReviewer } from '../review/reviewers/index.js';
import { hasTools, prepareTools } from '../review/tools/index.js';
import { readNamedReviewers } from '../state/named-reviewers.js';
import { conclude, type ReviewOptions } from './conclude.js';
import { catchUp, warningsOnBranch } from './hand-over.js';

export interface ReviewRequest
  extends ReviewOptions,
    Pick<Consultation, 'dispute' | 'onProgress' | 'signal'> {
  /** With `false`, the formatter changes none of the user's files, nor the index. */
  format?: boolean;
  /** Fetches no receipts. A hook sets it. */
  offline?: boolean;
  /** What the work is for, in the author's words. */
  message?: string;
}

const longestMessage = 10_000;

/** What `review --dry-run --json` prints. */
export interface ReviewPlan {
  /** `reviewers` are tried in order, until one answers. */
  calls: { reviewers: string[]; files: string[]; bytes: number }[];
  /** Whether the reviewer could read tracked files too. */
  tools: boolean;
  /** What no model would be shown, and only a person covers. */
  withheld: string[];
}

/** A review, up to the point where a model is asked. */
interface Prepared {
  source: ProgramSource;
  assessment: Assessment;
  /** The formatter's steps, which the assessment takes for granted. */
  assumed: Step[];
  /** Absent if nothing is new. */
  question?: Omit<Consultation, 'lineup'>;
  warnings: string[];
}

/** Shows the reviewer what is not covered, and returns what `status` then says. Nothing new means no call. */
export async function review(request: ReviewRequest = {}): Promise<StatusReport> {
  // `attest`, which says what to trust, has read the receipts itself.
  const imported = request.trusted || request.offline ? { warnings: [] } : await catchUp(request);
  const { warnings, assumed } = await withSession({ ...request, network: true }, async (session) => {
    const prepared = await prepare(session, request);
    return { ...prepared, warnings: [...prepared.warnings, ...(await ask(session, prepared))] };
  });
  const report = (await recordIfCovered(request, assumed)) ?? (await conclude(request));
  const onBranch = await warningsOnBranch(request, imported, report.findings);
  await pruneIfDue(request);
  return { ...report, warnings: [...imported.warnings, ...warnings, ...report.warnings, ...onBranch] };
}

/** What `review` would send, and to whom. It sends nothing, and changes no file. */
export function planReview(request: ReviewRequest = {}): Promise<ReviewPlan> {
  return withSession({ ...request, network: true }, async (session) => {
    const { source, assessment, question } = await prepare(session, { ...request, format: false });
    const { top } = session.repo;
    const lineup = {
      ...lineUp(source.config, session.env, readNamedReviewers(session.layout)),
      cwd: top,
      worktree: top,
    };
    const calls = question ? await plannedCalls(session, assessment, { ...question, lineup }) : [];
    const pathOf = ({ change }: FileStatus): string => displayPath(change.path);
    return {
      calls: calls.map(({ fileDiffs, bytes }) => ({
        reviewers: lineup.settings.map((setting) => toReviewer(setting, session.env).name),
        files: fileDiffs.map(({ item }) => pathOf(item)),
        bytes,
      })),
      tools: question?.tools !== undefined,
      withheld: assessment.items.filter(({ verdict }) => verdict.state === 'needs-approval').map(pathOf),
    };
  });
}

async function prepare(session: Session, request: ReviewRequest): Promise<Prepared> {
  if (session.env.REVIEW_GATE_REVIEWER) {
    throw usageError('A reviewer cannot ask for a review: it would be asked again.');
  }
  const { message } = request;
  if (message && message.length > longestMessage) {
    throw usageError(
      `The message has more than ${longestMessage} characters.`,
      'Say what the work is for in fewer.',
    );
  }
  const saved = configOnDisk(session.repo);
  const [source] = await Promise.all([
    programSource(session, request),
    supportedGitVersion(session.git.place),
  ]);
  const { assessment, assumed } = await assessFormatted(session, request, source);
  const prepared = { source, assessment, assumed, warnings: [] as string[] };
  if (isOutOfRounds(session.records, assessment.items, assessment.base.policy.config)) return prepared;

  const withTools = hasTools([source.config, saved, assessment.base.policy.config]);
  const fileDiffs = await chooseFileDiffs(session, assessment, request.dispute?.id, withTools);
  if (fileDiffs.length === 0) return prepared;
  const shown = new Set(fileDiffs.flatMap(({ item, removal }) => [item, removal]));
  const question = {
    ...request,
    fileDiffs,
    unshownFiles: assessment.items.filter((item) => !shown.has(item) && item.verdict.findings.length > 0),
    background: await gatherBackground(session, assessment, {
      fileDiffs,
      message,
      warn: (warning) => prepared.warnings.push(warning),
    }),
    tools: withTools ? await prepareTools(session, assessment) : undefined,
  };
  return { ...prepared, question };
}

/** Returns warnings. */
async function ask(session: Session, { source, assessment, question }: Prepared): Promise<string[]> {
  if (!question) return [];
  session.records.requireWritable();
  try {
    return await withLineup(session, { ...source, assessment }, (lineup) =>
      consult(session, assessment, { ...question, lineup }),
    );
  } catch (error) {
    const { kind, message, remedy = 'Try again.' } = toGateError(error);
    const offer = describeNext(
      'Or a person reads the diff and approves it, in a terminal',
      commandFor(session, 'approve', assessment),
    );
    throw new GateError(kind, message, `${remedy}\n${offer}`);
  }
}

/** The formatter goes first, so that the bytes which are reviewed are final, and what it alone did is not sent. */
async function assessFormatted(
  session: Session,
  { scope, paths, format = true }: ReviewRequest,
  { config, tree }: ProgramSource,
): Promise<Pick<Prepared, 'assessment' | 'assumed'>> {
  const look = (): Promise<Assessment> => assess(session, { scope, paths });
  const first = await look();
  // What is checked out may be a stranger's, and so may the formatter's settings.
  if (!config.format || tree) return { assessment: first, assumed: [] };
  const formatted = format && (await formatWork(session, first, config.format)) ? await look() : first;
  const assumed = await formatSteps(session, formatted, config.format);
  session.loader.assume(assumed);
  return { assessment: assumed.length > 0 ? await look() : formatted, assumed };
}

/** The formatter's steps count once the rest of the work is covered. If it is not, this tells what is left. */
async function recordIfCovered(request: ReviewRequest, steps: Step[]): Promise<StatusReport | undefined> {
  if (steps.length === 0) return undefined;
  return withSession(request, async (session) => {
    session.loader.assume(steps);
    const assessment = await assess(session, request);
    if (unsatisfied(assessment.whole).length > 0) return reportOn(session, assessment);
    session.records.add({ kind: 'derivation', steps });
    return undefined;
  });
}

async function chooseFileDiffs(
  session: Session,
  assessment: Assessment,
  disputed: string | undefined,
  withTools: boolean,
): Promise<FileDiff[]> {
  const holdsDispute = (item: FileStatus): boolean =>
    item.verdict.state !== 'needs-approval' && findingsOf([item]).some(({ id }) => id === disputed);
  const isWhole = isWholeRange(assessment.scope);
  const candidates = isWhole ? await showableIn(session, assessment) : assessment.items;
  const items = candidates.filter((item) => (disputed ? holdsDispute(item) : isWhole || needsReviewer(item)));
  if (disputed && items.length === 0) {
    throw usageError(
      `${disputed} is not open on any of these changes.`,
      'For a staged or committed version, add --staged or --commit REV.',
    );
  }
  const prepared = await prepareFileDiffs(session, assessment, items, 'model', withTools);
  const all = [...prepared, ...(await untoldChanges(session, assessment, prepared))];
  const fileDiffs = isWhole ? await withRepeats(session, assessment, all) : all;
  return [...fileDiffs, ...(await possibleFixes(session, assessment))];
}
