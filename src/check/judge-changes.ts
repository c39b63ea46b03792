import { type Change, hasBlob, oidOf } from '../gate/change.js';
import { type Evidence, trustedCommitsIn, withoutCommits } from '../gate/evidence.js';
import type { JudgedChange } from '../gate/file-status.js';
import type { Step } from '../gate/record.js';
import { isSatisfied, judge, type Verdict } from '../gate/verdict.js';
import { keepBlobs } from '../state/blobs.js';
import type { CommitBase } from './history/commit-base.js';
import { formerNames } from './replay/former-names.js';
import { deriveReplays } from './replay/replays.js';
import { deriveTrusted, unusableCommits } from './replay/trusted-steps.js';
import type { Session } from './session.js';

export interface JudgeOptions {
  /** Which changes are worth asking git about, when the records do not cover them. By default, all. */
  lookCloser?: (change: Change) => boolean;
  /** Searches others' commits even for content that git has never seen, such as an applied patch. */
  thorough?: boolean;
}

/** Asks the gate about each change: first from the records alone, then with what git can add. */
export async function judgeChanges(
  session: Session,
  base: CommitBase,
  changes: Change[],
  { lookCloser = () => true, thorough = false }: JudgeOptions = {},
): Promise<JudgedChange[]> {
  const verdicts = await judgeAll(session, base, changes);
  const doubtful = (): Change[] =>
    [...verdicts].flatMap(([change, verdict]) =>
      isSatisfied(verdict) || verdict.route || !lookCloser(change) ? [] : change,
    );
  const askAgainWith = async (steps: Step[]): Promise<void> => {
    if (steps.length === 0) return;
    session.loader.addDerived(steps);
    const again = await judgeAll(session, base, doubtful());
    for (const [change, verdict] of again) verdicts.set(change, verdict);
    await recordUsed(session, [...again.values()]);
  };

  if (doubtful().length > 0) {
    const theirs =
      thorough || (await isAnyKnownToGit(session, doubtful()))
        ? await session.trust.outside(base.upstream)
        : [];
    const names = await formerNames(session, base, doubtful(), theirs);
    await askAgainWith(await deriveTrusted(session, base, { changes: doubtful(), names, commits: theirs }));
    if (base.policy.rules.match !== 'exact') {
      await askAgainWith(
        await deriveReplays(session, base, { open: doubtful(), all: changes, names, thorough }),
      );
    }
  }
  return changes.map((change) => ({ change, verdict: verdicts.get(change) as Verdict }));
}

/** The evidence on these changes that holds for a commit on this base. */
export async function evidenceOn(session: Session, base: CommitBase, changes: Change[]): Promise<Evidence> {
  const evidence = session.loader.evidenceFor(changes);
  const spent = await unusableCommits(session, base, trustedCommitsIn(evidence));
  return spent.size === 0 ? evidence : withoutCommits(evidence, spent);
}

/** A fresh edit is nobody else's work, and going through a large remote's branches takes long. */
async function isAnyKnownToGit({ git }: Session, changes: Change[]): Promise<boolean> {
  const known = await Promise.all(changes.map(({ after }) => !hasBlob(after) || git.info(oidOf(after))));
  return known.some(Boolean);
}

async function judgeAll(
  session: Session,
  base: CommitBase,
  changes: Change[],
): Promise<Map<Change, Verdict>> {
  const evidence = await evidenceOn(session, base, changes);
  return new Map(changes.map((change) => [change, judge(change, evidence, base.policy.rules)]));
}

/** The branch or the blobs that a step came from may be gone by the time of the push. */
async function recordUsed({ loader, records, git, layout }: Session, verdicts: Verdict[]): Promise<void> {
  const steps = verdicts.flatMap(({ route = [] }) => route).flatMap((step) => loader.takeDerived(step));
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
