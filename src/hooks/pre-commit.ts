import { noteCheckpoints, remember } from '../check/clear.js';
import type { Decision } from '../check/decide.js';
import { decideCommit } from '../check/decide.js';
import type { Session } from '../check/session.js';
import { currentParents, workOf } from '../check/work.js';
import { takeSnapshot } from '../fingerprint/snapshot.js';
import { writeIndexTree } from '../fingerprint/throwaway-index.js';
import { scopeForIndex } from '../messages/fitting-scope.js';
import type { HookOutcome } from '../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../messages/refusal.js';
import { leavePass, leaveRefusal } from '../state/clearances.js';
import { reviewsOnCommit } from '../state/installation.js';
import { liveWiring } from '../wiring/live.js';
import { clearAmend } from './amend.js';
import { rewrittenNote, savedMessageNote } from './notes.js';
import { withReview } from './run.js';

/** The friendly refusal, before a message is typed. `knownTree` is the index's, if the launcher has it. */
export async function preCommit(session: Session, knownTree?: string): Promise<HookOutcome> {
  const { git } = session;
  const [parents, tree] = await Promise.all([currentParents(session), knownTree ?? writeIndexTree(git)]);
  const exact = { fingerprint: async (): Promise<string> => (await takeSnapshot(git)).fingerprint.id };
  // There is no message yet, so this is a checkpoint only if every commit is one.
  const decision = await decideCommit(session, {
    ...(await workOf(session, { tree, parents })),
    subject: '',
    exact,
  });
  remember(session, decision, tree);
  const mayBeAmend = await clearAmend(session, decision, tree);
  if (decision.refused.length === 0) return pass;
  // The launcher runs ahead of every other hook. A hook manager may run us after its formatter.
  const notes = knownTree ? [] : await rewrittenNote(session, decision.base, decision.refused);
  return refuseOrHandOn(session, decision, { tree, notes, mayBeAmend });
}

/** An amend or a checkpoint may yet be in order, and only the next hook can tell. */
async function refuseOrHandOn(
  session: Session,
  { base, files, refused: items }: Decision,
  { tree, notes, mayBeAmend }: { tree: string; notes: string[]; mayBeAmend: boolean },
): Promise<HookOutcome> {
  const { config } = base.policy;
  const commit = { tree, parents: base.parents };
  const fit = await scopeForIndex(session, commit, { files, config });
  const describe = (afterwards?: string): string =>
    describeRefusal(session, { action: 'commit', items, config, ...fit, notes, afterwards });

  // The next hook knows nothing of fingerprints, and would let through what is only inexact.
  const mayPassLater =
    (mayBeAmend || config.checkpoints === 'wip') && !items.every(({ isInexact }) => isInexact);
  if (mayPassLater && (await liveWiring(session.git, 'reference-transaction'))) {
    await noteCheckpoints(session, base);
    const isCertain =
      config.checkpoints === 'off' && config.mode === 'block' && !reviewsOnCommit(session.layout);
    if (isCertain) leaveRefusal(session.cache, commit, describe(savedMessageNote(session)));
    return pass;
  }
  // The advice has been given, and the next hook would only repeat it.
  if (config.mode === 'advise') leavePass(session.cache, commit);
  return withReview(session, refuse(config, describe()), items, ['--staged']);
}
