import type { Snapshot } from '../fingerprint/snapshot.js';
import { byPath, type Change, type GitPath } from '../gate/change.js';
import { netOf, toDebt } from '../gate/debt.js';
import type { JudgedChange } from '../gate/file-status.js';
import { type FileStatus, type GateState, stateOf, unsatisfied } from '../gate/file-status.js';
import { isSatisfied } from '../gate/verdict.js';
import { isSetAside } from '../gate/withheld.js';
import { awaitingFindings } from './carried-findings.js';
import { judgeCommit, markWithheld } from './commit.js';
import { requireExactMatch } from './exact-match.js';
import type { CommitBase } from './history/commit-base.js';
import { judgeChanges } from './judge-changes.js';
import { pathFilter } from './path-filter.js';
import type { Session } from './session.js';
import { changesIn, type Scope, workIn } from './work.js';

export interface AssessOptions {
  scope?: Scope;
  /** Files or folders, as the user typed them. By default, everything. */
  paths?: string[];
  /** Spares no effort, as is right before anything is shown: every file is searched for secrets. */
  thorough?: boolean;
}

export interface Assessment {
  scope: Scope;
  paths: string[];
  base: CommitBase;
  snapshot?: Snapshot;
  state: GateState;
  items: FileStatus[];
  /** What the parents owe, whether or not the pending work would settle it. */
  debt: JudgedChange[];
  /** Untracked files that no model is shown. They do not count against the state. */
  setAside: FileStatus[];
  /** Where the worktree is satisfied, the paths whose staged version is another one, and is not covered. */
  staleInIndex: GitPath[];
}

/** Judges the work in a scope together with the debt under it. */
export async function assess(session: Session, options: AssessOptions = {}): Promise<Assessment> {
  const { scope = { kind: 'worktree' }, paths = [], thorough } = options;
  const work = await workIn(session, scope);
  const { snapshot } = work;
  const isWanted = pathFilter(session, work, paths);

  const debt = (await judgeChanges(session, work.base, [...work.base.debt.values()])).filter(
    ({ verdict }) => !isSatisfied(verdict),
  );
  const base = { ...work.base, debt: toDebt(debt.map(({ change }) => change)) };
  const pending = await judgeChanges(
    session,
    base,
    work.changes.map((change) => netOf(change, base.debt)),
    { thorough },
  );
  const untracked = scope.kind === 'worktree' ? snapshot?.untracked : undefined;
  const wanted = toItems(work.changes, { pending, debt, untracked }).filter(({ change }) =>
    isWanted(change.path),
  );

  const { rules } = base.policy;
  if (snapshot && rules.match === 'exact') requireExactMatch(session, wanted, snapshot.fingerprint);
  await markWithheld(session, base, wanted);
  for (const item of wanted) {
    if (item.verdict.state === 'unreviewed') item.awaiting = awaitingFindings(session, item.change, rules);
  }
  const items = wanted.filter((item) => !isSetAside(item));
  const state = stateOf(items);
  const isWorktreeDone = snapshot && scope.kind === 'worktree' && state === 'satisfied';
  return {
    scope,
    paths,
    base,
    snapshot,
    state,
    items,
    debt,
    setAside: wanted.filter(isSetAside),
    staleInIndex: isWorktreeDone ? await staleInIndex(session, base, snapshot) : [],
  };
}

/** `pending` holds the verdict on each of `changes`, net of debt. */
function toItems(
  changes: Change[],
  {
    pending,
    debt,
    untracked,
  }: { pending: JudgedChange[]; debt: JudgedChange[]; untracked?: ReadonlySet<GitPath> },
): FileStatus[] {
  const items = new Map<GitPath, FileStatus>();
  for (const owed of debt) {
    items.set(owed.change.path, {
      ...owed,
      committed: owed.change.after,
      isPending: false,
      isDebt: true,
      isUntracked: false,
    });
  }
  changes.forEach(({ path, before }, index) => {
    const flags = { isPending: true, isDebt: items.has(path), isUntracked: untracked?.has(path) === true };
    items.set(path, { ...(pending[index] as JudgedChange), committed: before, ...flags });
  });
  return [...items.values()].sort((a, b) => byPath(a.change, b.change));
}

async function staleInIndex(session: Session, base: CommitBase, snapshot: Snapshot): Promise<GitPath[]> {
  const isEditedSince = ({ path }: Change): boolean => snapshot.unstaged.has(path);
  if (!snapshot.staged.changes.some(isEditedSince) || snapshot.staged.tree === snapshot.tracked.tree) {
    return [];
  }
  const changes = (await changesIn(session, base, snapshot.staged)).filter(isEditedSince);
  return unsatisfied(await judgeCommit(session, base, changes)).map(({ change }) => change.path);
}
