import { randomUUID } from 'node:crypto';
import { type Assessment, assess } from '../check/assess.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { currentBase, type Scope } from '../check/work.js';
import { afterOf, type Change, type GitPath } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { strictestBlockOn } from '../gate/path-rules.js';
import { needsPerson, policyFile, type Rules } from '../gate/policy.js';
import type { RecordedFinding, Review } from '../gate/record.js';
import { displayPath, type StatusReport } from '../messages/status-report.js';
import { usageError } from '../platform/errors.js';
import type { Answer } from '../review/answer.js';
import { orBlockers, readAnswer } from '../review/blockers.js';
import { prepareFileDiffs } from '../review/prepare.js';
import { answerExample } from '../review/prompt.js';
import { filesOf, raiseFindings } from '../review/raise.js';
import { hasChangedSince, recordReview } from '../review/record.js';
import { dropPending, readPending, savePending } from '../state/pending-reviews.js';
import { conclude } from './conclude.js';

/** Who is reviewing, and what it was told. */
export interface OutsideReview extends Pick<Review, 'reviewer' | 'source'> {
  /** The paths that it was asked about. By default, all. */
  only?: GitPath[];
  /** The ids of the open findings that it was shown. By default, all. */
  shown?: string[];
}

export interface Look {
  assessment: Assessment;
  items: FileStatus[];
}

interface Pending extends OutsideReview {
  scope: Scope;
  worktree: string;
  started: number;
  fingerprint?: string;
  changes: Change[];
}

export interface OutsideOutcome {
  report: StatusReport;
  /** The paths that changed while the review ran. It does not cover them. */
  moved: string[];
  /** The open findings that it was not shown. It does not cover the files that they await. */
  unshown: string[];
  /** Its reply was no whole answer, so that only its blocking findings count. */
  isPartial?: boolean;
}

/** `hook pre-review`: notes the worktree as it is, and returns the token for `finishScriptReview`. */
export function beginScriptReview(place: Place = {}): Promise<string> {
  return withSession(place, async (session) => {
    await requireScripts(session);
    const token = randomUUID();
    const look = await lookAt(session, { kind: 'worktree' });
    beginOutsideReview(session, token, { reviewer: 'script', source: 'script' }, look);
    return token;
  });
}

/** `hook post-review`: records a script's answer. */
export async function finishScriptReview(
  token: string,
  answer: string,
  place: Place = {},
): Promise<OutsideOutcome> {
  const question = await withSession(place, async (session) => {
    await requireScripts(session);
    requirePending(session, token);
    return { texts: [answerExample], blockOn: strictestBlockOn((await currentBase(session)).policy.rules) };
  });
  return finishOutsideReview(
    token,
    orBlockers(() => readAnswer(answer, question), answer, question),
    place,
  );
}

/** The changes in a scope that an outside review can cover, each with the findings that await it. */
export async function lookAt(session: Session, scope: Scope): Promise<Look> {
  const assessment = await assess(session, { scope });
  const { rules } = assessment.base.policy;
  const items = assessment.items.filter((item) => isReviewable(item, rules));
  return { assessment, items };
}

/** Keeps the fingerprint from the start of a review that someone else runs. */
export function beginOutsideReview(
  session: Session,
  token: string,
  outside: OutsideReview,
  { assessment, items }: Look,
): void {
  const pending: Pending = {
    ...outside,
    scope: assessment.scope,
    worktree: session.records.worktree,
    started: Date.now(),
    fingerprint: assessment.snapshot?.fingerprint.id,
    changes: items.map(({ change }) => change),
  };
  savePending(session.layout, token, pending);
}

/** The review with this token, if it began in this worktree and is not finished. */
export function findPending({ layout, records }: Session, token: string): Pending | undefined {
  return readPending<Pending>(
    layout,
    token,
    ({ worktree, changes }) => worktree === records.worktree && Array.isArray(changes),
  );
}

/** Records it for the paths that are as they were at the start. Nobody can say which version of the others it saw. */
export async function finishOutsideReview(
  token: string,
  answer: Answer,
  place: Place,
): Promise<OutsideOutcome> {
  const { scope, ...outcome } = await withSession(place, async (session) => {
    const pending = requirePending(session, token);
    const look = await lookAt(session, pending.scope);
    const began = new Map(pending.changes.map((change) => [change.path, change]));
    const isSteady = ({ change: { path, before, after } }: FileStatus): boolean =>
      began.get(path)?.before === before && began.get(path)?.after === after;
    const asked = new Set(pending.only ?? began.keys());
    const seen = look.items.filter((item) => isSteady(item) && asked.has(item.change.path));
    // A fix gets one chance to resolve a finding. It is not spent on a reviewer who was never told of it.
    const unshownOn = ({ verdict: { awaiting = [] } }: FileStatus): Finding[] =>
      awaiting.filter(({ id }) => pending.shown?.includes(id) === false && !answer.resolved.includes(id));
    const covered = answer.isPartial ? [] : seen.filter((item) => unshownOn(item).length === 0);
    await record(session, look, pending, covered, answer);
    dropPending(session.layout, token);
    return {
      scope: pending.scope,
      isPartial: answer.isPartial,
      moved: look.items.filter((item) => !isSteady(item)).map(({ change }) => displayPath(change.path)),
      unshown: distinctFindings(seen.flatMap(unshownOn)).map(({ id }) => id),
    };
  });
  return { report: await conclude({ ...place, scope }), ...outcome };
}

async function record(
  session: Session,
  { assessment, items }: Look,
  pending: Pending,
  covered: FileStatus[],
  answer: Answer,
): Promise<void> {
  const fileDiffs = await prepareFileDiffs(session, assessment, covered, 'model');
  // A finding on a file that has moved stays on the version that it was about, and awaits the next review.
  const seen = new Map(
    [...pending.changes.map(afterOf), ...filesOf(fileDiffs)].map((file) => [file.path, file]),
  );
  const raised = await raiseFindings(session.git, answer.findings, [...seen.values()]);
  if (fileDiffs.length === 0 && raised.length === 0) return;
  const { reviewer, source, started } = pending;
  const fingerprint =
    pending.fingerprint === assessment.snapshot?.fingerprint.id ? pending.fingerprint : undefined;
  const isCovered = new Set(covered);
  const passedOver = items.filter((item) => !isCovered.has(item));
  await recordReview(session, assessment, {
    fileDiffs,
    unshownFiles: withEarlierFindings(passedOver, raised),
    raised,
    resolved: answer.resolved.filter((id) => hasChangedSince(session, id, fileDiffs)),
    about: {
      reviewer,
      source,
      round: randomUUID(),
      fingerprint,
      cost: { milliseconds: Date.now() - started },
      askedAbout: answer.isPartial ? [...seen.values()] : undefined,
    },
  });
}

/** The next review goes by the latest record about a file, so one that adds a finding must keep the earlier ones. */
function withEarlierFindings(items: FileStatus[], raised: RecordedFinding[]): FileStatus[] {
  const held = new Map(raised.flatMap(({ holds }) => holds).map(({ path, version }) => [path, version]));
  return items.flatMap((item) => {
    const after = held.get(item.change.path);
    if (after === undefined) return [];
    const verdict = { ...item.verdict, findings: findingsOf([item]) };
    return { ...item, change: { ...item.change, after }, verdict };
  });
}

/** What no model may be shown is left out, and so is what a person or upstream has answered for. */
function isReviewable({ change, verdict, withheld }: FileStatus, rules: Rules): boolean {
  const isSettled =
    verdict.route !== undefined && !verdict.awaiting?.length && verdict.route.at(-1)?.by !== 'model';
  return verdict.state !== 'exempt' && !withheld && !isSettled && !needsPerson(change.path, rules);
}

function requirePending(session: Session, token: string): Pending {
  const pending = findPending(session, token);
  if (pending) return pending;
  throw usageError(
    'No review with that token has begun in this worktree, or it has been recorded already.',
    'Get a token from `hook pre-review` before the review starts.',
  );
}

async function requireScripts(session: Session): Promise<void> {
  if ((await currentBase(session)).policy.config.observe.scripts) return;
  throw usageError(
    'The policy does not admit reviews by scripts.',
    `To admit them, add "observe": {"scripts": true} to ${policyFile}, and have a person approve that.`,
  );
}
