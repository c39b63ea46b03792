import { noteCheckpoints } from '../check/clear.js';
import { decideCommit } from '../check/decide.js';
import type { Session } from '../check/session.js';
import { workOf } from '../check/work.js';
import { readCommit } from '../git/commits.js';
import type { HookOutcome } from '../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../messages/refusal.js';
import { changedSincePreCommit } from '../state/clearances.js';
import { resumeNote, rewrittenByHook, rewrittenNote } from './notes.js';
import { withReview } from './run.js';

/** Judges a commit that was made just now and is about to become the checked-out branch. */
export async function newCommit(session: Session, oid: string): Promise<HookOutcome> {
  const { git } = session;
  const commit = await readCommit(git, oid);
  const { tree, parents, subject } = commit;
  const { base, refused: items } = await decideCommit(session, {
    ...(await workOf(session, commit)),
    subject,
  });
  const { config } = base.policy;
  await noteCheckpoints(session, base);
  if (items.length === 0) return pass;

  const wasRewritten = changedSincePreCommit(session.cache, { tree, parents }, session.env);
  const notes = wasRewritten ? [rewrittenByHook(config)] : await rewrittenNote(session, base, items);
  const afterwards = config.mode === 'block' ? await resumeNote(session, commit) : undefined;
  const scope = { kind: 'commit', revision: oid } as const;
  const outcome = refuse(
    config,
    describeRefusal(session, { action: 'commit', items, config, scope, notes, afterwards }),
  );
  return withReview(session, outcome, items, ['--commit', oid]);
}
