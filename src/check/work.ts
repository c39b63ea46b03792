import fs from 'node:fs';
import { type Content, type Snapshot, snapshotOfWork, takeSnapshot } from '../fingerprint/snapshot.js';
import { absent, type Change, type GitPath, modes, toGitPath } from '../gate/change.js';
import { Debt } from '../gate/debt.js';
import { planFolder } from '../gate/exempt.js';
import { mergeBase, readCommit, resolveCommit, treeOf } from '../git/commits.js';
import { pendingParents, readHead } from '../git/head.js';
import { errorCode, usageError } from '../platform/errors.js';
import { relativeWithSlashes, resolveTyped } from '../platform/paths.js';
import type { CommitShape } from '../state/clearances.js';
import type { CommitBase } from './history/commit-base.js';
import { changesOn } from './history/commit-base.js';
import type { Session } from './session.js';

/** Which version of the files to look at. */
export type Scope =
  | { kind: 'worktree' }
  | { kind: 'tracked' }
  | { kind: 'staged' }
  | { kind: 'commit'; revision: string }
  | Range
  | { kind: 'plan'; file: string };

export interface Range {
  kind: 'range';
  base: string;
  head: string;
  /** As `--range` has it: from where the two parted, and shown whole, however much of it is covered. */
  isWhole?: boolean;
}

export function isWholeRange(scope: Scope): boolean {
  return scope.kind === 'range' && scope.isWhole === true;
}

/** The changes in a scope, and what they start from. */
export interface Work {
  base: CommitBase;
  changes: Change[];
  snapshot?: Snapshot;
  untracked?: ReadonlySet<GitPath>;
  /** Also judges the debt on files that the changes leave alone. */
  withAllDebt?: boolean;
  /** For `"match": "exact"`, where there is an index and a worktree to match. By default it concerns all paths. */
  exact?: { fingerprint: () => Promise<string>; paths?: ReadonlySet<GitPath> };
}

type Part = 'worktree' | 'tracked' | 'staged';

const largestPlan = 1024 * 1024;

/** `named` are the paths that the user has asked for, which may be untracked ones that are set aside. */
export async function workIn(session: Session, scope: Scope, named: GitPath[] = []): Promise<Work> {
  switch (scope.kind) {
    case 'worktree':
    case 'tracked':
    case 'staged': {
      const { snapshot, base } = await snapshotOnBase(session, scope.kind, named);
      return workInSnapshot(session, base, snapshot, scope.kind);
    }
    case 'commit':
      return workOf(session, await readCommit(session.git, await resolveCommit(session.git, scope.revision)));
    case 'range':
      return rangeWork(session, scope);
    case 'plan':
      return planWork(session, scope.file);
  }
}

export async function workInSnapshot(
  session: Session,
  base: CommitBase,
  snapshot: Snapshot,
  part: Part,
): Promise<Work> {
  return {
    snapshot,
    base,
    changes: await changesIn(session, base, snapshot[part]),
    untracked: part === 'worktree' ? snapshot.untracked : undefined,
    exact: { fingerprint: async () => snapshot.fingerprint.id },
  };
}

/** The work in one commit. Unless it is a merge, git compares the trees while the base is worked out. */
export async function workOf({ git, history }: Session, { tree, parents }: CommitShape): Promise<Work> {
  const plainStart = parents.length < 2 && { tree: await treeOf(git, parents[0]), conflicted: [] };
  const [plainChanges, base] = await Promise.all([
    plainStart && changesOn(git, plainStart, tree),
    history.baseOf(parents),
  ]);
  return { base, changes: plainChanges || (await changesOn(git, base, tree)) };
}

/** The parents of a commit made now. */
export async function currentParents({ git, repo }: Session): Promise<string[]> {
  return pendingParents(repo, await readHead(git));
}

export async function currentBase(session: Session): Promise<CommitBase> {
  return session.history.baseOf(await currentParents(session));
}

/** The base is worked out while `git status` runs, and again only if HEAD has moved meanwhile. */
async function snapshotOnBase(
  session: Session,
  part: Part,
  named: GitPath[],
): Promise<{ snapshot: Snapshot; base: CommitBase }> {
  const [snapshot, early] = await Promise.all([
    snapshotOfWork(session.git, part === 'worktree' && named),
    currentBase(session).catch(() => undefined),
  ]);
  const parents = pendingParents(session.repo, snapshot.head);
  const isCurrent = early?.parents.join() === parents.join();
  const base = isCurrent ? early : await session.history.baseOf(parents);
  if (base.policy.rules.match !== 'exact') return { snapshot, base };
  // The hook will ask for the fingerprint of everything, what is set aside included.
  return { snapshot: { ...snapshot, fingerprint: (await takeSnapshot(session.git)).fingerprint }, base };
}

/** A snapshot knows its changes against HEAD. Those of a merge start elsewhere. */
export async function changesIn({ git }: Session, base: CommitBase, content: Content): Promise<Change[]> {
  return base.parents.length > 1 ? changesOn(git, base, content.tree) : content.changes;
}

/** The policy is BASE's, and what was owed before the range is no part of it. */
async function rangeWork({ git, history }: Session, range: Range): Promise<Work> {
  const [tip, head] = await Promise.all([resolveCommit(git, range.base), resolveCommit(git, range.head)]);
  const fork = range.isWhole ? await mergeBase(git, [tip, head]) : tip;
  if (!fork) {
    throw usageError(
      `${range.base} and ${range.head} share no history here.`,
      'Name a base that the work starts from. In a shallow clone, first run: git fetch --unshallow',
    );
  }
  const { policy, policyVersion } = await history.baseOf([tip]);
  const base = { ...(await history.baseOf([fork])), policy, policyVersion, debt: new Debt() };
  return { base, changes: await changesOn(git, base, head) };
}

/** A plan is a new file with a name of its own, so that its review covers no code. */
async function planWork(session: Session, file: string): Promise<Work> {
  const absolute = resolveTyped(session.cwd, file);
  const name = relativeWithSlashes(session.repo.top, absolute).replaceAll('../', '^/');
  const after = `${modes.file}:${session.git.put('blob', readPlan(absolute))}` as const;
  const current = await currentBase(session);
  const { config, rules } = current.policy;
  const policy = { config, rules: { ...rules, passes: config.plan?.passes ?? 1, match: 'content' as const } };
  const base = { ...current, policy, debt: new Debt() };
  return { base, changes: [{ path: toGitPath(planFolder + name), before: absent, after }] };
}

function readPlan(file: string): Buffer {
  try {
    const stats = fs.statSync(file);
    if (stats.isFile() && stats.size > 0 && stats.size <= largestPlan) return fs.readFileSync(file);
  } catch (error) {
    throw usageError(
      `The plan ${file} cannot be read (${errorCode(error)}).`,
      'Name the file that holds the plan.',
    );
  }
  throw usageError(
    `The plan ${file} is not a file of between 1 byte and 1 MB.`,
    'Name the file that holds the plan.',
  );
}
