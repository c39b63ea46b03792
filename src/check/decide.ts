import type { GitPath } from '../gate/change.js';
import { afterOf, beforeOf, byPath } from '../gate/change.js';
import { netOf } from '../gate/debt.js';
import type { FileStatus, FileVerdicts } from '../gate/decision.js';
import {
  asInexact,
  asPart,
  decideFile,
  decideOnFindings,
  mayBePart,
  needsReviewer,
  stoppingCommit,
  unsatisfied,
  withWayOut,
} from '../gate/decision.js';
import { makesAgain } from '../gate/following.js';
import { isCheckpoint } from '../gate/policy.js';
import { readCommit } from '../git/commits.js';
import { diffTrees } from '../git/diff.js';
import { mapLimited } from '../platform/map-limited.js';
import { findingsOn, followingFindings, marksOfChange } from './findings.js';
import type { CommitBase } from './history/commit-base.js';
import { judgeChanges } from './judge-changes.js';
import { isPart } from './proofs.js';
import { withRenames } from './renames.js';
import type { Session } from './session.js';
import { requireSoundConfig } from './sound-config.js';
import { findWithheld } from './withheld.js';
import type { Work } from './work.js';
import { workOf } from './work.js';

/*
 * The two decisions. Git's hooks, an agent's hook, `status`, the clearances and `verify` all come here.
 * This file gathers the facts in the right order, and src/gate/decision.ts has the rules.
 */

export interface Decision {
  base: CommitBase;
  /** Each file that was judged. A checkpoint has none. */
  files: FileStatus[];
  /** Those that stand in the way. */
  refused: FileStatus[];
}

/** A commit that has been made, or is about to be. */
export interface PlannedCommit extends Work {
  /** The first line of its message, as far as that is known. Without one, it is judged as no checkpoint. */
  subject?: string;
}

export async function decideCommit(session: Session, commit: PlannedCommit): Promise<Decision> {
  const { base, subject } = commit;
  await requireSoundConfig(session, commit);
  if (subject !== undefined && isCheckpoint(base.policy.config.checkpoints, subject)) {
    return { base, files: [], refused: [] };
  }
  const files = await mapLimited((await decideWork(session, commit)).files, async (file) => {
    // Debt is let be only while the rest of it may be on disk.
    const isUnderWay = file.isPending || commit.snapshot?.unstaged.has(file.change.path);
    const isProven =
      isUnderWay && mayBePart(file, base.policy.rules) && (await isPart(session, base, file.change));
    return isProven ? asPart(file) : file;
  });
  // `assess` pairs all of a snapshot's files itself.
  const refused = commit.snapshot
    ? stoppingCommit(files)
    : await withRenames(session.git, stoppingCommit(files));
  return { base, files, refused };
}

/** A push is stopped by the debt that is left at its tip. */
export async function decidePush(session: Session, tip: string): Promise<Decision> {
  const base = await session.history.baseOf([tip]);
  if (base.debt.size === 0) return { base, files: [], refused: [] };
  // The same look that `review --commit` takes, so that one always settles what the other refuses.
  const work = await workOf(session, await readCommit(session.git, tip));
  return decideWork(session, { ...work, withAllDebt: true });
}

/**
 * Others' work needs no review here. But a finding that is open on it stops a push that would bring it into the
 * default branch, which is now at `trunk`.
 */
export async function decideLanding(session: Session, trunk: string, tip: string): Promise<Decision> {
  const { git, history, loader } = session;
  const base = await history.baseOf([trunk]);
  const changes = (await diffTrees(git, trunk, tip)).filter(({ path }) =>
    loader.trailsOn(path).some(({ left }) => !left),
  );
  const judged = await mapLimited(changes, async (change) => {
    const marks = await marksOfChange(git, beforeOf(change), afterOf(change));
    const trails = loader.trailsOn(change.path).filter((trail) => !trail.left && makesAgain(trail, marks));
    return decideOnFindings(
      change,
      [...findingsOn(session, [afterOf(change)]), ...trails.map(({ finding }) => finding)],
      base.policy.rules,
    );
  });
  const refused = judged.filter((file) => file !== undefined);
  return { base, files: refused, refused };
}

/** Judges changes together with the debt under them. */
export async function decideWork(session: Session, work: Work): Promise<Decision> {
  const { base, untracked } = work;
  const decided = (await gatherVerdicts(session, work)).flatMap(
    ([path, verdicts]) => decideFile(verdicts, untracked?.has(path) === true) ?? [],
  );
  const matched = (await isInexact(session, work, decided))
    ? decided.map((file) => (work.exact?.paths?.has(file.change.path) === false ? file : asInexact(file)))
    : decided;
  const files = (await findWaysOut(session, base, matched)).sort((a, b) => byPath(a.change, b.change));
  return { base, files, refused: unsatisfied(files) };
}

async function gatherVerdicts(session: Session, work: Work): Promise<[GitPath, FileVerdicts][]> {
  const { base, changes, withAllDebt } = work;
  const overDebt = changes.filter(({ path }) => base.debt.get(path));
  const owed = withAllDebt ? base.debt.changes() : overDebt.flatMap(({ path }) => base.debt.get(path) ?? []);
  const nets = overDebt.map((change) => netOf(change, base.debt));
  const judged = (await judgeChanges(session, base, [...changes, ...owed, ...nets])).values();
  const files = new Map<GitPath, FileVerdicts>();
  for (const [role, group] of Object.entries({ own: changes, owed, net: nets })) {
    for (const { path } of group) files.set(path, { ...files.get(path), [role]: judged.next().value });
  }
  return [...files];
}

async function isInexact({ records }: Session, { base, exact }: Work, files: FileStatus[]): Promise<boolean> {
  if (!exact || base.policy.rules.match !== 'exact' || files.length === 0) return false;
  return records.withFingerprint(await exact.fingerprint()).length === 0;
}

async function findWaysOut(session: Session, base: CommitBase, files: FileStatus[]): Promise<FileStatus[]> {
  const open = new Set(unsatisfied(files).filter(({ verdict }) => verdict.state !== 'findings'));
  if (open.size === 0) return files;
  const withheld = await findWithheld(session, base, [...open].filter(needsReviewer));
  return mapLimited(files, async (file) => {
    if (!open.has(file)) return file;
    const { change, verdict } = file;
    const followed = verdict.route ? [] : await followingFindings(session, change, base.policy.rules);
    return withWayOut(file, withheld.get(change.path), followed);
  });
}
