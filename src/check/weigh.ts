import { type Change, hasBlob, oidOf } from '../gate/change.js';
import { type Evidence, trustedCommitsIn, withoutCommits } from '../gate/evidence.js';
import type { Step } from '../gate/record.js';
import { isSatisfied, judge, type Verdict } from '../gate/verdict.js';
import { keepBlobs } from '../state/blobs.js';
import type { Footing } from './footing.js';
import { formerNames } from './former-names.js';
import { deriveReplays } from './replays.js';
import type { Session } from './session.js';
import { deriveTrusted, unusableCommits } from './trusted-steps.js';

export interface Weighed {
  change: Change;
  verdict: Verdict;
}

export interface WeighOptions {
  /** Which changes are worth asking git about, when the records do not cover them. By default, all. */
  lookCloser?: (change: Change) => boolean;
  /** Searches others' commits even for content that git has never seen, such as an applied patch. */
  thorough?: boolean;
}

/** Asks the gate about each change: first from the records alone, then with what git can add. */
export async function weigh(
  session: Session,
  footing: Footing,
  changes: Change[],
  { lookCloser = () => true, thorough = false }: WeighOptions = {},
): Promise<Weighed[]> {
  const verdicts = await judgeAll(session, footing, changes);
  const doubtful = (): Change[] =>
    [...verdicts].flatMap(([change, verdict]) =>
      isSatisfied(verdict) || verdict.route || !lookCloser(change) ? [] : change,
    );
  const askAgainWith = async (steps: Step[]): Promise<void> => {
    if (steps.length === 0) return;
    session.dossier.addDerived(steps);
    const again = await judgeAll(session, footing, doubtful());
    for (const [change, verdict] of again) verdicts.set(change, verdict);
    await recordUsed(session, [...again.values()]);
  };

  if (doubtful().length > 0) {
    const theirs =
      thorough || (await isAnyKnownToGit(session, doubtful()))
        ? await session.trust.outside(footing.upstream)
        : [];
    const names = await formerNames(session, footing, doubtful(), theirs);
    await askAgainWith(
      await deriveTrusted(session, footing, { changes: doubtful(), names, commits: theirs }),
    );
    if (footing.policy.rules.match !== 'exact') {
      await askAgainWith(
        await deriveReplays(session, footing, { open: doubtful(), all: changes, names, thorough }),
      );
    }
  }
  return changes.map((change) => ({ change, verdict: verdicts.get(change) as Verdict }));
}

/** The evidence on these changes that holds for a commit on this footing. */
export async function evidenceOn(session: Session, footing: Footing, changes: Change[]): Promise<Evidence> {
  const evidence = session.dossier.evidenceFor(changes);
  const spent = await unusableCommits(session, footing, trustedCommitsIn(evidence));
  return spent.size === 0 ? evidence : withoutCommits(evidence, spent);
}

/** A fresh edit is nobody else's work, and going through a large remote's branches takes long. */
async function isAnyKnownToGit({ git }: Session, changes: Change[]): Promise<boolean> {
  const known = await Promise.all(changes.map(({ after }) => !hasBlob(after) || git.info(oidOf(after))));
  return known.some(Boolean);
}

async function judgeAll(
  session: Session,
  footing: Footing,
  changes: Change[],
): Promise<Map<Change, Verdict>> {
  const evidence = await evidenceOn(session, footing, changes);
  return new Map(changes.map((change) => [change, judge(change, evidence, footing.policy.rules)]));
}

/** The branch or the blobs that a step came from may be gone by the time of the push. */
async function recordUsed({ dossier, records, git, layout }: Session, verdicts: Verdict[]): Promise<void> {
  const steps = verdicts.flatMap(({ route = [] }) => route).flatMap((step) => dossier.takeDerived(step));
  if (steps.length === 0) return;
  try {
    await keepBlobs(
      git,
      layout,
      steps.flatMap(({ by, from, to }) => (by === 'model' ? [from, to] : [])),
    );
    records.add({ kind: 'derivation', steps });
  } catch {
    // The state is read-only in some sandboxes. The steps hold for now, and can be derived again.
  }
}
