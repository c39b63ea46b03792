import path from 'node:path';
import {
  absent,
  type Change,
  type FileVersion,
  type GitPath,
  pathText,
  type Version,
} from '../gate/change.js';
import type { UnreadPath } from '../gate/withheld.js';
import { treeOf } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { readHead } from '../git/head.js';
import { runGit } from '../git/run.js';
import { editTree } from '../git/trees.js';
import { digest } from '../platform/digest.js';
import { toGateError, unavailableError, usageError } from '../platform/errors.js';
import { variable } from '../platform/programs/environment.js';
import { sweepScratch } from '../platform/scratch.js';
import { fingerprintOf, type TakenFingerprint } from './fingerprint.js';
import { hashFilesOnce } from './large-files.js';
import { parseStatus, type Status, statusCommand, type TrackedFile } from './status.js';
import { throwawaySettings } from './throwaway-index.js';
import { sortUntracked } from './untracked.js';

/** A tree, and how it differs from HEAD's. */
export interface Content {
  tree: string;
  changes: Change[];
}

export interface Snapshot {
  fingerprint: TakenFingerprint;
  head?: string;
  /** What `git commit` would hold. A path in conflict counts as it is on disk. */
  staged: Content;
  /** What `git commit -a` would hold. */
  tracked: Content;
  /** What `git add -A && git commit` would hold. */
  worktree: Content;
  untracked: ReadonlySet<GitPath>;
  /** Untracked files and folders that were left out of all this. */
  unread: UnreadPath[];
  /** The files that differ from the index, each with the index's version. Git has no blob of them. */
  unstaged: ReadonlyMap<GitPath, Version>;
}

const buildingTrees = 'building the trees';

/** Looks at HEAD, the index and the worktree once. It throws if any step fails, and names the step. */
export function takeSnapshot(git: Git): Promise<Snapshot> {
  return look(git, '--untracked-files=all');
}

/**
 * Like `takeSnapshot`, but reads only the untracked files that may be part of the work, given the paths
 * that the user has `named`. With `false`, it looks for none.
 */
export function snapshotOfWork(git: Git, named: GitPath[] | false): Promise<Snapshot> {
  if (!named) return look(git, '--untracked-files=no');
  return look(git, '--untracked-files=all', (files) => sortUntracked(git, files, named));
}

/** What `git commit -a` would hold. It spares the search for untracked files, which is half of a snapshot. */
export async function trackedContent(git: Git): Promise<{ head?: string; content: Content }> {
  const { head, tracked } = await look(git, '--untracked-files=no');
  return { head, content: tracked };
}

async function look(
  git: Git,
  untrackedOption: string,
  sort = async (read: GitPath[]) => ({ read, unread: [] as UnreadPath[] }),
): Promise<Snapshot> {
  if (!git.repo.hasWorktree) throw usageError('This command needs a worktree.', 'Run it inside a checkout.');
  const status = await step('reading the index and the worktree', async () => {
    const all = await readStatus(git, untrackedOption);
    const { read, unread } = await sort(all.untracked);
    return { ...all, untracked: read, unread };
  });
  const [{ base, listed }, { unstaged, onDisk }] = await Promise.all([
    buildIndexTree(git, status),
    step(
      'hashing the changed files',
      () => readDisk(git, status),
      'Make that file one that git can add, or have git ignore it.',
    ),
  ]);

  const fromDisk = (files: TrackedFile[]): [GitPath, Version][] =>
    files.map(({ path }) => [path, onDisk.get(path) ?? absent]);
  const conflicts = status.tracked.filter(({ stages }) => stages);
  const edited = status.tracked.filter(({ onDisk: state }) => state !== 'same');
  const [staged, tracked, worktree] = await step(buildingTrees, () => {
    const indexWith = async (edits: [GitPath, Version][]): Promise<Content> =>
      edits.length === 0 ? listed : editTree(git, base, new Map([...indexEdits(status), ...edits]));
    const tracked = indexWith(fromDisk(edited));
    const worktree = status.untracked.length > 0 ? indexWith([...fromDisk(edited), ...onDisk]) : tracked;
    return Promise.all([indexWith(fromDisk(conflicts)), tracked, worktree]);
  });
  const fingerprint = fingerprintOf({
    index: conflicts.length > 0 ? digestStages(base, status) : staged.tree,
    worktree: worktree.tree,
    diff: digest(JSON.stringify(tracked.changes.map(({ path, before, after }) => [path, before, after]))),
  });
  return {
    fingerprint,
    head: status.head,
    staged,
    tracked,
    worktree,
    untracked: new Set(status.untracked),
    unread: status.unread,
    unstaged,
  };
}

async function step<Result>(name: string, work: () => Promise<Result>, advice?: string): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { message, remedy } = toGateError(error);
    throw unavailableError(`The fingerprint failed at ${name}: ${message}`, remedy ?? advice);
  }
}

async function readStatus(git: Git, untrackedOption: string): Promise<Status> {
  // With optional locks off, git only reads the index, so it needs no copy.
  const running = git.run([...statusCommand, untrackedOption], {
    index: git.repo.indexFile,
    config: throwawaySettings(git),
  });
  sweepScratch();
  const { stdout } = await running.catch((error: unknown) => {
    const { message, remedy } = toGateError(error);
    const rebuild = 'If the index is damaged, move it away and rebuild it with: git reset';
    throw unavailableError(message, remedy ?? (/index/.test(message) ? rebuild : undefined));
  });
  return parseStatus(stdout);
}

/** It needs nothing from the disk, so it reads the folders on the way while git hashes the files. */
async function buildIndexTree(git: Git, status: Status): Promise<{ base: string; listed: Content }> {
  // `git status` calls a broken HEAD unborn too.
  const base = await step('reading HEAD', async () => treeOf(git, status.head ?? (await readHead(git))));
  return { base, listed: await step(buildingTrees, () => editTree(git, base, indexEdits(status))) };
}

function indexEdits({ tracked }: Status): [GitPath, Version][] {
  return tracked.map(({ path, index }) => [path, index]);
}

async function readDisk(
  git: Git,
  status: Status,
): Promise<Pick<Snapshot, 'unstaged'> & { onDisk: Map<GitPath, Version> }> {
  const files: FileVersion[] = status.tracked
    .filter(({ onDisk }) => onDisk === 'changed')
    .map(({ path, index }) => ({ path, version: index }));
  for (const path of status.untracked) {
    if (!path.endsWith('/')) files.push({ path, version: absent });
    else if (await hasCommits(git, path)) files.push({ path: path.slice(0, -1) as GitPath, version: absent });
  }
  return {
    unstaged: new Map(files.map(({ path, version }) => [path, version])),
    onDisk: await hashFilesOnce(git, files),
  };
}

/** A nested repository with no commit cannot be added, so it is no change. */
async function hasCommits(git: Git, folder: GitPath): Promise<boolean> {
  const gitDir = path.join(git.repo.top, pathText(folder), '.git');
  const place = { cwd: git.repo.top, env: { PATH: variable(git.place.env, 'PATH'), GIT_DIR: gitDir } };
  return (await runGit(['rev-parse', '--quiet', '--verify', 'HEAD'], place, { allow: [1] })).code === 0;
}

function digestStages(base: string, { tracked }: Status): string {
  const entries = tracked.map(({ path, index, stages }) => [path, stages ?? index]);
  return digest(JSON.stringify([base, entries]));
}
