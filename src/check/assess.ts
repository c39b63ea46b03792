import type { Snapshot } from '../fingerprint/snapshot.js';
import type { Change, GitPath } from '../gate/change.js';
import { Debt } from '../gate/debt.js';
import type { FileStatus, GateState } from '../gate/decision.js';
import { stateOf } from '../gate/decision.js';
import { isSetAside } from '../gate/withheld.js';
import { decideCommit, decideWork } from './decide.js';
import type { CommitBase } from './history/commit-base.js';
import { fromTop, pathFilter } from './path-filter.js';
import { withRenames } from './renames.js';
import type { Session } from './session.js';
import { changesIn, type Scope, workIn } from './work.js';

export interface AssessOptions {
  scope?: Scope;
  /** Files or folders, as the user typed them. By default, everything. */
  paths?: string[];
}

/** The decision on a scope, as the commands need it. */
export interface Assessment {
  scope: Scope;
  paths: string[];
  /** Its debt is what is still owed. */
  base: CommitBase;
  snapshot?: Snapshot;
  state: GateState;
  /** The files that `paths` select. */
  items: FileStatus[];
  /** All files of the work, whether selected or not. */
  whole: FileStatus[];
  /** Untracked files that no model is shown. They do not count against the state. */
  setAside: FileStatus[];
  /** Where the worktree is satisfied, the paths whose staged version is another one, and is not covered. */
  staleInIndex: GitPath[];
}

/** Judges the work in a scope together with all the debt under it. */
export async function assess(session: Session, options: AssessOptions = {}): Promise<Assessment> {
  const { scope = { kind: 'worktree' }, paths = [] } = options;
  const work = {
    ...(await workIn(
      session,
      scope,
      paths.map((name) => fromTop(session, name)),
    )),
    withAllDebt: true,
  };
  const { snapshot } = work;
  const isWanted = await pathFilter(session, work, paths);
  const decision = await (snapshot ? decideCommit : decideWork)(session, work);
  const owed = decision.files.flatMap(
    ({ isDebt, change }) => (isDebt && work.base.debt.get(change.path)) || [],
  );
  const base = { ...work.base, debt: new Debt(owed) };

  const counted = decision.files.filter((file) => !isSetAside(file));
  const whole = await withRenames(session.git, counted, snapshot);
  const items = whole.filter(({ change }) => isWanted(change.path));
  const state = stateOf(items);
  const isWorktreeDone = snapshot && scope.kind !== 'staged' && state === 'satisfied';
  return {
    scope,
    paths,
    base,
    snapshot,
    state,
    items,
    whole,
    setAside: decision.files.filter((file) => isSetAside(file) && isWanted(file.change.path)),
    staleInIndex: isWorktreeDone ? await staleInIndex(session, base, snapshot) : [],
  };
}

async function staleInIndex(session: Session, base: CommitBase, snapshot: Snapshot): Promise<GitPath[]> {
  const isEditedSince = ({ path }: Change): boolean => snapshot.unstaged.has(path);
  if (!snapshot.staged.changes.some(isEditedSince) || snapshot.staged.tree === snapshot.tracked.tree) {
    return [];
  }
  const changes = (await changesIn(session, base, snapshot.staged)).filter(isEditedSince);
  const decision = await decideCommit(session, { base, changes }).catch(() => undefined);
  return (decision?.refused ?? []).map(({ change }) => change.path);
}
