import { noteCheckpoints } from '../check/clear.js';
import { judgeCommit, markWithheld, requireSoundConfig } from '../check/commit.js';
import { requireExactMatch } from '../check/exact-match.js';
import type { CommitBase } from '../check/history/commit-base.js';
import type { Session } from '../check/session.js';
import { currentParents, workOf } from '../check/work.js';
import { takeSnapshot } from '../fingerprint/snapshot.js';
import { writeIndexTree } from '../fingerprint/throwaway-index.js';
import { type FileStatus, unsatisfied } from '../gate/file-status.js';
import { scopeForIndex } from '../messages/fitting-scope.js';
import type { HookOutcome } from '../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../messages/refusal.js';
import { leaveClearance, leavePass, leaveRefusal } from '../state/clearances.js';
import { liveWiring } from '../wiring/live.js';
import { clearAmend } from './amend.js';
import { rewrittenNote, savedMessageNote } from './notes.js';

/** The friendly refusal, before a message is typed. `knownTree` is the index's, if the launcher has it. */
export async function preCommit(session: Session, knownTree?: string): Promise<HookOutcome> {
  const { git, cache } = session;
  const [parents, tree] = await Promise.all([currentParents(session), knownTree ?? writeIndexTree(git)]);
  const commit = { tree, parents };
  const { base, changes } = await workOf(session, commit);
  const { config } = base.policy;
  await requireSoundConfig(session, base, changes);
  if (config.checkpoints === 'all') {
    leaveClearance(cache, commit);
    return pass;
  }

  const items = await judgeCommit(session, base, changes);
  if (config.match === 'exact') requireExactMatch(session, items, (await takeSnapshot(git)).fingerprint);
  if (unsatisfied(items).length === 0) {
    // An exact match has to be checked at every commit, so it earns no clearance.
    (config.match === 'exact' ? leavePass : leaveClearance)(cache, commit);
    await clearAmend(session, base, tree, items);
    return pass;
  }

  // The launcher runs ahead of every other hook. A hook manager may run us after its formatter.
  const notes = knownTree ? [] : await rewrittenNote(session, base, items);
  return refuseOrHandOn(session, base, { tree, items, notes });
}

/** An amend or a checkpoint may yet be in order, and only the next hook can tell. */
async function refuseOrHandOn(
  session: Session,
  base: CommitBase,
  { tree, items, notes }: { tree: string; items: FileStatus[]; notes: string[] },
): Promise<HookOutcome> {
  const { config } = base.policy;
  const commit = { tree, parents: base.parents };
  const [mayBeAmend] = await Promise.all([
    clearAmend(session, base, tree, items),
    markWithheld(session, base, items),
  ]);
  const fit = await scopeForIndex(session, commit, items, config);
  const describe = (...more: string[]): string =>
    describeRefusal(session, { action: 'commit', items, config, ...fit, notes: [...notes, ...more] });

  const mayPassLater = (mayBeAmend || config.checkpoints === 'wip') && !isOnlyInexact(items);
  if (mayPassLater && (await liveWiring(session.git, 'reference-transaction'))) {
    await noteCheckpoints(session, base);
    const isCertain = config.checkpoints === 'off' && config.mode === 'block';
    if (isCertain) leaveRefusal(session.cache, commit, describe(savedMessageNote(session)));
    return pass;
  }
  // The advice has been given, and the next hook would only repeat it.
  if (config.mode === 'advise') leavePass(session.cache, commit);
  return refuse(config, describe());
}

/** The next hook knows nothing of fingerprints, and would let this through. */
function isOnlyInexact(items: FileStatus[]): boolean {
  return unsatisfied(items).every(
    ({ verdict }) => verdict.route && ['unreviewed', 'needs-approval'].includes(verdict.state),
  );
}
