import { noteCheckpoints } from '../check/clear.js';
import { judgeCommit, requireSoundConfig } from '../check/commit.js';
import { unsatisfied } from '../check/item.js';
import type { Session } from '../check/session.js';
import { markWithheldForRefusal } from '../check/withheld.js';
import { workOf } from '../check/work.js';
import { isCheckpoint } from '../gate/policy.js';
import { readCommit } from '../git/commits.js';
import { describeRefusal } from '../messages/refusal.js';
import { changedSincePreCommit } from '../state/clearances.js';
import { resumeNote, rewrittenByHook, rewrittenNote } from './notes.js';
import { type HookOutcome, pass, refuse } from './outcome.js';

/** Judges a commit that was made just now and is about to become the checked-out branch. */
export async function newCommit(session: Session, oid: string): Promise<HookOutcome> {
  const { git } = session;
  const commit = await readCommit(git, oid);
  const { tree, parents, subject } = commit;
  const { footing, changes } = await workOf(session, commit);
  const { config } = footing.policy;
  await requireSoundConfig(session, footing, changes);
  await noteCheckpoints(session, footing);
  if (isCheckpoint(config.checkpoints, subject)) return pass;

  const items = await judgeCommit(session, footing, changes);
  if (unsatisfied(items).length === 0) return pass;
  await markWithheldForRefusal(git, items);
  const wasRewritten = changedSincePreCommit(session.cache, { tree, parents }, session.env);
  const notes = wasRewritten ? [rewrittenByHook] : await rewrittenNote(session, footing, items);
  if (config.mode === 'block') notes.push(await resumeNote(session, commit));
  const scope = { kind: 'commit', revision: oid } as const;
  return refuse(config, describeRefusal(session, { action: 'commit', items, config, scope, notes }));
}
