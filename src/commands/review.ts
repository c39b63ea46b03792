import { type Assessment, assess } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import { isOutOfRounds } from '../check/rounds.js';
import { type Session, withSession } from '../check/session.js';
import type { FileStatus } from '../gate/decision.js';
import { unsatisfied } from '../gate/decision.js';
import type { Step } from '../gate/record.js';
import { supportedGitVersion } from '../git/version.js';
import { describeNext } from '../messages/lists.js';
import { commandFor } from '../messages/next-step.js';
import type { StatusReport } from '../messages/status-report.js';
import { displayPath, policyWarnings, reportOn } from '../messages/status-report.js';
import { GateError, toGateError, usageError } from '../platform/errors.js';
import type { ProgramSource } from '../review/approved/source.js';
import { programSource } from '../review/approved/source.js';
import { gatherBackground } from '../review/background/index.js';
import type { Progress } from '../review/consult.js';
import { type Consultation, consult, plannedCalls } from '../review/consult.js';
import { formatSteps, formatWork } from '../review/format.js';
import { withLineup } from '../review/lineup.js';
import type { Seat } from '../review/panel.js';
import { seatPanel } from '../review/panel.js';
import { pruneIfDue } from '../review/prune.js';
import { lineUp, toReviewer } from '../review/reviewers/index.js';
import { hasTools, prepareTools } from '../review/tools/index.js';
import { readNamedReviewers } from '../state/named-reviewers.js';
import { conclude, type ReviewOptions } from './conclude.js';
import { catchUp, warningsOnBranch } from './hand-over.js';

export interface ReviewRequest extends ReviewOptions, Pick<Consultation, 'dispute' | 'signal'> {
  onProgress?: (progress: Progress) => void;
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
  /** One for each reviewer that has something new to see. */
  questions: Question[];
  warnings: Set<string>;
}

type Question = Omit<Consultation, 'lineup'> & Pick<Seat, 'config'>;

/** Shows the reviewer what is not covered, and returns what `status` then says. Nothing new means no call. */
export async function review(request: ReviewRequest = {}): Promise<StatusReport> {
  // `attest`, which says what to trust, has read the receipts itself.
  const imported = request.trusted || request.offline ? { warnings: [] } : await catchUp(request);
  const { warnings, assumed, assessment } = await withSession(
    { ...request, network: true },
    async (session) => {
      const prepared = await prepare(session, request);
      return { ...prepared, warnings: [...prepared.warnings, ...(await ask(session, prepared, request))] };
    },
  );
  const report = (await recordIfCovered(request, assumed)) ?? (await conclude(request, assessment.items));
  const onBranch = await warningsOnBranch(request, imported, report.findings);
  await pruneIfDue(request);
  return { ...report, warnings: [...imported.warnings, ...warnings, ...report.warnings, ...onBranch] };
}

/** What `review` would send, and to whom. It sends nothing, and changes no file. */
export function planReview(request: ReviewRequest = {}): Promise<ReviewPlan> {
  return withSession({ ...request, network: true }, async (session) => {
    const { assessment, questions } = await prepare(session, { ...request, format: false });
    const { top } = session.repo;
    const pathOf = ({ change }: FileStatus): string => displayPath(change.path);
    const calls: ReviewPlan['calls'] = [];
    for (const question of questions) {
      const lineup = {
        ...lineUp(question.config, session.env, readNamedReviewers(session.layout)),
        cwd: top,
        worktree: top,
      };
      const reviewers = lineup.settings.map((setting) => toReviewer(setting, session.env).name);
      for (const { fileDiffs, bytes } of await plannedCalls(session, { ...question, lineup })) {
        calls.push({ reviewers, files: fileDiffs.map(({ item }) => pathOf(item)), bytes });
      }
    }
    return {
      calls,
      tools: questions.some(({ tools }) => tools),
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
  const prepared: Prepared = { source, assessment, assumed, questions: [], warnings: new Set() };
  if (isOutOfRounds(session.records, assessment.items, assessment.base.policy.config)) return prepared;

  const withTools = hasTools([source.config, saved, assessment.base.policy.config]);
  const { dispute, signal } = request;
  const seats = await seatPanel(session, assessment, {
    config: source.config,
    disputed: dispute?.id,
    withTools,
  });
  const tools = withTools && seats.length > 0 ? await prepareTools(session, assessment) : undefined;
  const warn = (warning: string): void => void prepared.warnings.add(warning);
  for (const seat of seats) {
    const background = await gatherBackground(session, seat.assessment, { ...seat, message, warn });
    prepared.questions.push({ ...seat, background, dispute, signal, tools });
  }
  return prepared;
}

/** Returns warnings. */
async function ask(
  session: Session,
  { source, assessment, questions }: Prepared,
  request: ReviewRequest,
): Promise<string[]> {
  if (questions.length === 0) return [];
  session.records.requireWritable();
  // A reviewer's folder lasts for as long as its callback, so each is set up within the one before.
  const askWith = (ready: Consultation[], [question, ...rest]: Question[]): Promise<string[]> =>
    question
      ? withLineup(session, { ...source, config: question.config, assessment }, (lineup) =>
          askWith([...ready, { ...question, lineup }], rest),
        )
      : consult(session, ready, request.onProgress);
  try {
    return await askWith([], questions);
  } catch (error) {
    const { kind, message, remedy = 'Try again.' } = toGateError(error);
    const offer = describeNext(
      'Or a person reads the diff and approves it, in a terminal',
      commandFor(session, 'approve', assessment),
    );
    // The config that the user has just mended is the likeliest cause.
    throw new GateError(kind, message, [...policyWarnings(session, assessment), remedy, offer].join('\n'));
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
