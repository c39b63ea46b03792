import { remember } from '../../check/clear.js';
import { decideCommit } from '../../check/decide.js';
import { changesOn } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import type { Work } from '../../check/work.js';
import { changesIn, currentBase } from '../../check/work.js';
import type { Config } from '../../config/schema.js';
import { fingerprintOf } from '../../fingerprint/fingerprint.js';
import { type Content, takeSnapshot } from '../../fingerprint/snapshot.js';
import { isCheckpoint } from '../../gate/policy.js';
import { readCommit } from '../../git/commits.js';
import { branchAtHead, pendingParents } from '../../git/head.js';
import { scopeForIndex, scopeForWorktree } from '../../messages/fitting-scope.js';
import type { HookOutcome } from '../../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../../messages/refusal.js';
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
  const subject = await subjectOf(session, plan);
  const decision = await decideCommit(session, { base, changes, subject, exact: exactly(session, content) });
  const { files, refused: items } = decision;
  if (items.length === 0) {
    // A checkpoint is judged by its message, which the mark would not depend on.
    if (files.length === 0 || config.match === 'exact') return pass;
    remember(session, decision, content.tree);
    if (plan.isAmend) await clearOnHead(session, content);
    return pass;
  }
  if ((await mayPassInHooks(session, plan, { config, subject })) && (await hooksRun())) return pass;

  const fit = await (plan.content === 'staged'
    ? scopeForIndex(session, { tree: content.tree, parents }, { files, config })
    : scopeForWorktree(session, { files, config }, plan.content !== 'tracked'));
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
  const changes = await changesIn(session, base, content);
  remember(session, await decideCommit(session, { base, changes }), content.tree);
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
function exactly({ git }: Session, { tree, changes }: Content): Work['exact'] {
  return {
    fingerprint: async () => fingerprintOf({ ...(await takeSnapshot(git)).fingerprint, index: tree }).id,
    paths: new Set(changes.map(({ path }) => path)),
  };
}
