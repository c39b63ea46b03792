import { changesOn } from '../../check/changes.js';
import { judgeCommit, markWithheld, requireSoundConfig } from '../../check/commit.js';
import { requireExactMatch } from '../../check/exact-match.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import { changesIn, currentBase } from '../../check/work.js';
import type { Config } from '../../config/schema.js';
import { fingerprintOf } from '../../fingerprint/fingerprint.js';
import { type Content, takeSnapshot } from '../../fingerprint/snapshot.js';
import { pathText } from '../../gate/change.js';
import { type FileStatus, unsatisfied } from '../../gate/file-status.js';
import { isCheckpoint } from '../../gate/policy.js';
import { readCommit } from '../../git/commits.js';
import { branchAtHead, pendingParents } from '../../git/head.js';
import { scopeForIndex } from '../../messages/fitting-scope.js';
import type { Situation } from '../../messages/next-step.js';
import type { HookOutcome } from '../../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../../messages/refusal.js';
import { shellWord } from '../../platform/words.js';
import { leaveClearance } from '../../state/clearances.js';
import { liveWiring } from '../../wiring/live.js';
import { isKnown, unknown } from '../shell/call.js';
import { type Preview, previewOf } from './preview.js';
import type { CommitPlan } from './submission.js';

/** What git's hooks would say to this commit. Nothing, if that cannot be told. */
export async function judgePlannedCommit(
  session: Session,
  plan: CommitPlan,
  hooksRun: () => Promise<boolean>,
): Promise<HookOutcome | undefined> {
  const preview = await previewOf(session, plan);
  const parents = preview && (await parentsOf(session, plan, preview));
  if (!preview || !parents) return undefined;
  const { content } = preview;
  const base = await session.history.baseOf(parents);
  const { config } = base.policy;
  const changes = plan.isAmend
    ? await changesOn(session.git, base, content.tree)
    : await changesIn(session, base, content);
  await requireSoundConfig(session, base, changes);
  const subject = await subjectOf(session, plan);
  if (isCheckpoint(config.checkpoints, subject)) return pass;

  const items = await judgeCommit(session, base, changes);
  if (config.match === 'exact') await matchExactly(session, items, content);
  if (unsatisfied(items).length === 0) {
    // An exact match has to be checked at every commit, so it earns no clearance.
    if (config.match === 'exact') return pass;
    leaveClearance(session.cache, { tree: content.tree, parents });
    if (plan.isAmend) await clearOnHead(session, content);
    return pass;
  }

  if ((await mayPassInHooks(session, plan, { config, subject })) && (await hooksRun())) return pass;
  await markWithheld(session, base, items);
  const fit = await fittingScope(session, plan, { base, tree: content.tree, items });
  return refuse(config, describeRefusal(session, { action: 'commit', items, config, ...fit }));
}

/** Whether the commit is a checkpoint, so that what it holds does not matter. */
export async function needsNoReview(session: Session, plan: CommitPlan): Promise<boolean> {
  const { checkpoints } = (await currentBase(session)).policy.config;
  return isCheckpoint(checkpoints, await subjectOf(session, plan));
}

/** Git's hooks may yet take it for a checkpoint or an amend. */
async function mayPassInHooks(
  session: Session,
  { isAmend }: CommitPlan,
  { config, subject }: { config: Config; subject: string },
): Promise<boolean> {
  const takesWip = config.checkpoints === 'wip';
  if (!takesWip && !isAmend) return false;
  if (takesWip && !isKnown(subject)) return true;
  // Off a branch only `pre-commit` judges, and it sees neither the message nor `--amend`.
  if (!(await branchAtHead(session.git))) return true;
  return isAmend === true && !(await liveWiring(session.git, 'reference-transaction'));
}

/** `pre-commit` takes an amend for a commit on top of HEAD, and looks for that one's clearance. */
async function clearOnHead(session: Session, content: Content): Promise<void> {
  const base = await currentBase(session);
  const items = await judgeCommit(session, base, await changesIn(session, base, content));
  const { tree } = content;
  if (unsatisfied(items).length === 0) leaveClearance(session.cache, { tree, parents: base.parents });
}

async function parentsOf(
  { git, repo }: Session,
  plan: CommitPlan,
  { head }: Preview,
): Promise<string[] | undefined> {
  if (!plan.isAmend || !head) return pendingParents(repo, head);
  const { parents } = await readCommit(git, head);
  // A shallow clone ends here.
  return (await Promise.all(parents.map((oid) => git.info(oid)))).every(Boolean) ? parents : undefined;
}

async function subjectOf({ git }: Session, { message }: CommitPlan): Promise<string> {
  if (typeof message === 'string') return message.trimStart().split('\n\n', 1).join('');
  const source = message.of.includes('\n') ? undefined : await git.info(`${message.of}^{commit}`);
  return source?.type === 'commit' ? (await readCommit(git, source.oid)).subject : unknown;
}

/** As `pre-commit` does it: for what differs from HEAD, with the commit's own tree as the index. */
async function matchExactly(session: Session, items: FileStatus[], content: Content): Promise<void> {
  const snapshot = await takeSnapshot(session.git);
  const fresh = new Set(content.changes.map(({ path }) => path));
  const fingerprint = fingerprintOf({ ...snapshot.fingerprint, index: content.tree });
  requireExactMatch(
    session,
    items.filter(({ change }) => fresh.has(change.path)),
    fingerprint,
  );
}

async function fittingScope(
  session: Session,
  { content }: CommitPlan,
  { base, tree, items }: { base: CommitBase; tree: string; items: FileStatus[] },
): Promise<Pick<Situation, 'scope' | 'prefix'>> {
  const { parents, policy } = base;
  if (content === 'staged') return scopeForIndex(session, { tree, parents }, items, policy.config);
  if (policy.config.match !== 'exact') return { scope: { kind: 'worktree' } };
  const paths = items.map(({ change }) => shellWord(`:(top,literal)${pathText(change.path)}`));
  return {
    scope: { kind: 'staged' },
    prefix: `git add ${content === 'tracked' ? '-u' : paths.join(' ')} && `,
  };
}
