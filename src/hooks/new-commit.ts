import { noteCheckpoints } from '../check/clear.js';
import { judgeCommit, markWithheld, requireSoundConfig } from '../check/commit.js';
import type { Session } from '../check/session.js';
import { workOf } from '../check/work.js';
import { unsatisfied } from '../gate/file-status.js';
import { isCheckpoint } from '../gate/policy.js';
import { readCommit } from '../git/commits.js';
import type { HookOutcome } from '../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../messages/refusal.js';
import { changedSincePreCommit } from '../state/clearances.js';
import { resumeNote, rewrittenByHook, rewrittenNote } from './notes.js';

/** Judges a commit that was made just now and is about to become the checked-out branch. */
export async function newCommit(session: Session, oid: string): Promise<HookOutcome> {
  const { git } = session;
  const commit = await readCommit(git, oid);
  const { tree, parents, subject } = commit;
  const { base, changes } = await workOf(session, commit);
  const { config } = base.policy;
  await requireSoundConfig(session, base, changes);
  await noteCheckpoints(session, base);
  if (isCheckpoint(config.checkpoints, subject)) return pass;

  const items = await judgeCommit(session, base, changes);
  if (unsatisfied(items).length === 0) return pass;
  await markWithheld(session, base, items);
  const wasRewritten = changedSincePreCommit(session.cache, { tree, parents }, session.env);
  const notes = wasRewritten ? [rewrittenByHook] : await rewrittenNote(session, base, items);
  if (config.mode === 'block') notes.push(await resumeNote(session, commit));
  const scope = { kind: 'commit', revision: oid } as const;
  return refuse(config, describeRefusal(session, { action: 'commit', items, config, scope, notes }));
}
