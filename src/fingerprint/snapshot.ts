import path from 'node:path';
import { digest } from '../digest.js';
import { toGateError, unavailableError, usageError } from '../errors.js';
import {
  absent,
  type Change,
  type FileVersion,
  type GitPath,
  pathText,
  type Version,
} from '../gate/change.js';
import { readCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { readHead } from '../git/head.js';
import { runGit } from '../git/run.js';
import { sweepScratch } from '../git/scratch.js';
import { editTree } from '../git/trees.js';
import { fingerprintOf, type TakenFingerprint } from './fingerprint.js';
import { hashFiles } from './hash-files.js';
import { parseStatus, type Status, statusCommand } from './status.js';
import { copyIndex, throwawaySettings } from './throwaway-index.js';

/** A tree, and how it differs from HEAD's. */
export interface Content {
  tree: string;
  changes: Change[];
}

export interface Snapshot {
  fingerprint: TakenFingerprint;
  head?: string;
  branch?: string;
  /** What `git commit` would hold. A path in conflict counts as it is on disk. */
  staged: Content;
  /** What `git commit -a` would hold. */
  tracked: Content;
  /** What `git add -A && git commit` would hold. */
  worktree: Content;
  untracked: ReadonlySet<GitPath>;
  /** The files that differ from the index, each with the index's version. Git has no blob of them. */
  unstaged: ReadonlyMap<GitPath, Version>;
}

/** Looks at HEAD, the index and the worktree once. It throws if any step fails, and names the step. */
export async function takeSnapshot(git: Git): Promise<Snapshot> {
  if (!git.repo.hasWorktree) throw usageError('This command needs a worktree.', 'Run it inside a checkout.');
  const index = await step('copying the index', async () => copyIndex(git));
  const status = await step('reading the index and the worktree', () => readStatus(git, index));
  const [base, { unstaged, onDisk }] = await Promise.all([
    step('reading HEAD', () => headTree(git, status.head)),
    step(
      'hashing the changed files',
      () => readDisk(git, status),
      'Make that file one that git can add, or have git ignore it.',
    ),
  ]);

  const stagedEdits = status.tracked.map(
    ({ path, index, stages }) => [path, stages ? (onDisk.get(path) ?? absent) : index] as const,
  );
  const trackedEdits = status.tracked.map(
    ({ path, index, onDisk: state }) =>
      [path, state === 'same' ? index : (onDisk.get(path) ?? absent)] as const,
  );
  const [staged, tracked, worktree] = await step('building the trees', () => {
    const tracked = editTree(git, base, trackedEdits);
    const worktree =
      status.untracked.length > 0 ? editTree(git, base, new Map([...trackedEdits, ...onDisk])) : tracked;
    return Promise.all([editTree(git, base, stagedEdits), tracked, worktree]);
  });
  const hasConflicts = status.tracked.some(({ stages }) => stages);
  const fingerprint = fingerprintOf({
    index: hasConflicts ? digestStages(base, status) : staged.tree,
    worktree: worktree.tree,
    diff: digest(JSON.stringify(tracked.changes.map(({ path, before, after }) => [path, before, after]))),
  });
  const { head, branch } = status;
  return {
    fingerprint,
    head,
    branch,
    staged,
    tracked,
    worktree,
    untracked: new Set(status.untracked),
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

async function readStatus(git: Git, index: string): Promise<Status> {
  const running = git.run(statusCommand, { index, config: throwawaySettings(git) });
  // We would only be waiting.
  git.warmUp();
  sweepScratch();
  const { stdout } = await running.catch((error: unknown) => {
    const { message, remedy } = toGateError(error);
    const rebuild = 'If the index is damaged, move it away and rebuild it with: git reset';
    throw unavailableError(
      message.replaceAll(index, git.repo.indexFile),
      remedy ?? (/index/.test(message) ? rebuild : undefined),
    );
  });
  return parseStatus(stdout);
}

async function headTree(git: Git, head: string | undefined): Promise<string> {
  // `git status` calls a broken HEAD unborn too.
  const commit = head ?? (await readHead(git));
  return commit ? (await readCommit(git, commit)).tree : git.emptyTree;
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
    onDisk: await hashFiles(git, files),
  };
}

/** A nested repository with no commit cannot be added, so it is no change. */
async function hasCommits(git: Git, folder: GitPath): Promise<boolean> {
  const gitDir = path.join(git.repo.top, pathText(folder), '.git');
  const place = { cwd: git.repo.top, env: { PATH: git.place.env.PATH, GIT_DIR: gitDir } };
  return (await runGit(['rev-parse', '--quiet', '--verify', 'HEAD'], place, { allow: [1] })).code === 0;
}

function digestStages(base: string, { tracked }: Status): string {
  const entries = tracked.map(({ path, index, stages }) => [path, stages ?? index]);
  return digest(JSON.stringify([base, entries]));
}
