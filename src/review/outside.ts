import { randomUUID } from 'node:crypto';
import { type Assessment, assess } from '../check/assess.js';
import type { Item } from '../check/item.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { currentFooting, type Scope } from '../check/work.js';
import { usageError } from '../errors.js';
import { afterOf, type Change } from '../gate/change.js';
import { policyFile, policyPath } from '../gate/policy.js';
import type { Review } from '../gate/record.js';
import { displayPath, type StatusReport } from '../messages/status-report.js';
import { dropPending, readPending, savePending } from '../state/pending-reviews.js';
import { type Answer, parseAnswer } from './answer.js';
import { conclude } from './conclude.js';
import { isNew } from './exhibit.js';
import { prepareExhibits } from './prepare.js';
import { filesOf, raiseFindings } from './raise.js';
import { recordReview } from './record.js';

/** Who is reviewing, and what. */
export interface OutsideReview extends Pick<Review, 'reviewer' | 'source'> {
  scope: Scope;
}

interface Pending extends OutsideReview {
  worktree: string;
  started: number;
  fingerprint?: string;
  changes: Change[];
}

export interface OutsideOutcome {
  report: StatusReport;
  /** The paths that changed while the review ran. It does not cover them. */
  moved: string[];
}

/** `hook pre-review`: notes the worktree as it is, and returns the token for `finishScriptReview`. */
export function beginScriptReview(place: Place = {}): Promise<string> {
  return withSession(place, async (session) => {
    await requireScripts(session);
    const token = randomUUID();
    await beginOutsideReview(session, token, {
      reviewer: 'script',
      source: 'script',
      scope: { kind: 'worktree' },
    });
    return token;
  });
}

/** `hook post-review`: records a script's answer. */
export async function finishScriptReview(
  token: string,
  answer: string,
  place: Place = {},
): Promise<OutsideOutcome> {
  await withSession(place, async (session) => {
    await requireScripts(session);
    requirePending(session, token);
  });
  return finishOutsideReview(token, parseAnswer(answer), place);
}

/** Takes the fingerprint at the start of a review that someone else runs. */
export async function beginOutsideReview(
  session: Session,
  token: string,
  outside: OutsideReview,
): Promise<void> {
  const { items, snapshot } = await assess(session, { scope: outside.scope });
  const changes = items.filter(isReviewable).map(({ change }) => change);
  const pending = {
    ...outside,
    worktree: session.records.worktree,
    started: Date.now(),
    fingerprint: snapshot?.fingerprint.id,
    changes,
  };
  savePending(session.layout, token, pending satisfies Pending);
}

/** When the review with this token began in this worktree, if it did and is not finished. */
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
  const { scope, moved } = await withSession(place, async (session) => {
    const pending = requirePending(session, token);
    const assessment = await assess(session, { scope: pending.scope, thorough: true });
    const began = new Map(pending.changes.map((change) => [change.path, change]));
    const isSteady = ({ path, before, after }: Change): boolean =>
      began.get(path)?.before === before && began.get(path)?.after === after;
    const reviewable = assessment.items.filter(isReviewable);
    await record(
      session,
      assessment,
      pending,
      reviewable.filter(({ change }) => isSteady(change)),
      answer,
    );
    dropPending(session.layout, token);
    return { scope: pending.scope, moved: reviewable.filter(({ change }) => !isSteady(change)) };
  });
  return {
    report: await conclude({ ...place, scope }),
    moved: moved.map(({ change }) => displayPath(change.path)),
  };
}

async function record(
  session: Session,
  assessment: Assessment,
  pending: Pending,
  items: Item[],
  answer: Answer,
): Promise<void> {
  const exhibits = await prepareExhibits(session, assessment, items, 'model');
  // A finding on a file that has moved stays on the version that it was about, and awaits the next review.
  const seen = new Map(
    [...pending.changes.map(afterOf), ...filesOf(exhibits)].map((file) => [file.path, file]),
  );
  const raised = await raiseFindings(session.git, answer.findings, [...seen.values()]);
  if (exhibits.length === 0 && raised.length === 0) return;
  const { reviewer, source, started } = pending;
  const fingerprint =
    pending.fingerprint === assessment.snapshot?.fingerprint.id ? pending.fingerprint : undefined;
  await recordReview(session, assessment, {
    exhibits,
    bystanders: [],
    raised,
    resolved: exhibits.some(isNew) ? answer.resolved : [],
    about: {
      reviewer,
      source,
      round: randomUUID(),
      fingerprint,
      cost: { milliseconds: Date.now() - started },
    },
  });
}

/** What no model may be shown is left out, and so is what a person or upstream has answered for. */
function isReviewable({ change, verdict, withheld }: Item): boolean {
  const isSettled = verdict.route !== undefined && verdict.route.at(-1)?.by !== 'model';
  return verdict.state !== 'exempt' && !withheld && !isSettled && change.path !== policyPath;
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
  if ((await currentFooting(session)).policy.config.observe.scripts) return;
  throw usageError(
    'The policy does not admit reviews by scripts.',
    `To admit them, add "observe": {"scripts": true} to ${policyFile}, and have a person approve that.`,
  );
}
