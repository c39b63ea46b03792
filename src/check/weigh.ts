import type { Change } from '../gate/change.js';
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
}

/** Asks the gate about each change: first from the records alone, then with what git can add. */
export async function weigh(
  session: Session,
  footing: Footing,
  changes: Change[],
  { lookCloser = () => true }: WeighOptions = {},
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
    const names = await formerNames(session, footing, doubtful());
    await askAgainWith(await deriveTrusted(session, footing, doubtful(), names));
    if (footing.policy.rules.match !== 'exact') {
      await askAgainWith(await deriveReplays(session, footing, { open: doubtful(), all: changes, names }));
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
