import type { Change } from '../gate/change.js';
import type { Step } from '../gate/record.js';
import type { JudgedChange } from '../gate/verdict.js';
import { isSatisfied, judge, routesIn, type Verdict } from '../gate/verdict.js';
import { debug } from '../platform/debug.js';
import { keepBlobs } from '../state/blobs.js';
import { evidenceOn } from './evidence.js';
import { withFormerPaths } from './former-paths.js';
import type { CommitBase } from './history/commit-base.js';
import { deriveVersionBumps } from './proofs.js';
import { formerNames } from './replay/former-names.js';
import { deriveReplays } from './replay/replays.js';
import { deriveTrusted } from './replay/trusted-steps.js';
import type { Sources } from './sources.js';

export interface JudgeOptions {
  /** Which changes are worth asking git about, when the records do not cover them. By default, all. */
  lookCloser?: (change: Change) => boolean;
}

/** Asks the gate about each change: first from the records alone, then with what git can add. */
export async function judgeChanges(
  session: Sources,
  base: CommitBase,
  asked: Change[],
  { lookCloser = () => true }: JudgeOptions = {},
): Promise<JudgedChange[]> {
  const changes = await withFormerPaths(session.git, asked, base.policy.rules);
  const skipped = new Set(changes.filter((_, index) => !lookCloser(asked[index] as Change)));
  const verdicts = await judgeAll(session, base, changes);
  const doubtful = (): Change[] =>
    [...verdicts].flatMap(([change, verdict]) =>
      isSatisfied(verdict) || verdict.route || skipped.has(change) ? [] : change,
    );
  const askAgainWith = async (steps: Step[]): Promise<void> => {
    if (steps.length === 0) return;
    session.loader.addDerived(steps);
    const again = await judgeAll(session, base, doubtful());
    for (const [change, verdict] of again) verdicts.set(change, verdict);
    await recordUsed(session, [...again.values()]);
  };

  if (doubtful().length > 0) {
    await askAgainWith(await deriveVersionBumps(session, doubtful()));
    const names = await formerNames(session, base, doubtful());
    await askAgainWith(await deriveTrusted(session, base, { changes: doubtful(), names }));
    if (base.policy.rules.match !== 'exact') {
      await askAgainWith(await deriveReplays(session, base, { open: doubtful(), all: changes, names }));
    }
  }
  return changes.map((change) => {
    const verdict = verdicts.get(change) as Verdict;
    debug('%s %s -> %s: %s', change.path, change.before, change.after, verdict.state);
    return { change, verdict };
  });
}

async function judgeAll(
  session: Sources,
  base: CommitBase,
  changes: Change[],
): Promise<Map<Change, Verdict>> {
  const evidence = await evidenceOn(session, base, changes);
  return new Map(changes.map((change) => [change, judge(change, evidence, base.policy.rules)]));
}

/** The branch or the blobs that a step came from may be gone by the time of the push. */
async function recordUsed({ loader, records, git, layout }: Sources, verdicts: Verdict[]): Promise<void> {
  const steps = verdicts
    .flatMap(routesIn)
    .flat()
    .flatMap((step) => loader.takeDerived(step));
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
