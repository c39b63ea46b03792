import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { usageError } from '../platform/errors.js';
import { type GitPlace, gitFailure, offline, runGit } from './run.js';

/** Where a repository keeps things. All paths are absolute. */
export interface Repository {
  /** The top of the worktree, or the git directory if there is no worktree. */
  top: string;
  hasWorktree: boolean;
  gitDir: string;
  /** Shared by all worktrees. */
  commonDir: string;
  objectDir: string;
  /** The effective index: `GIT_INDEX_FILE` if that is set. */
  indexFile: string;
  hash: 'sha1' | 'sha256';
  /** The commits of the remote-tracking branches, if they were asked for. */
  remoteTips: { all: string[]; ofOrigin: string[] };
}

const notUtf8 = 'a byte that is not UTF-8';

/** `withRemoteTips` spares a verdict a second process. */
export async function findRepository(
  { cwd, env }: GitPlace,
  { withRemoteTips = false } = {},
): Promise<Repository> {
  if (!fs.existsSync(cwd)) {
    // Node has put that character in the place of each byte that it cannot read.
    throw cwd.includes('\ufffd') ? oddPath(notUtf8) : usageError(`There is no folder ${cwd}.`);
  }
  const question = [
    'rev-parse',
    '--path-format=absolute',
    '--git-dir',
    '--git-common-dir',
    ...['--git-path', 'objects'],
    '--show-object-format',
    // The answer to the option between them is no commit id, and so parts the two lists.
    ...(withRemoteTips ? ['--remotes', '--show-object-format', '--remotes=origin'] : []),
    // Last, because git stops here in a bare repository.
    '--show-toplevel',
  ];
  const answer = await runGit(question, { cwd, env: { ...env, ...offline, LC_ALL: 'C' } }, { allow: [128] });
  const [gitDir, commonDir, objectDir, hash, ...rest] = answer.stdout.toString().split('\n').slice(0, -1);
  const top = answer.code === 0 ? rest.pop() : undefined;
  if (answer.stderr.includes('not a git repository')) {
    throw usageError(
      `${cwd} is not in a git repository.`,
      'Change to a repository, or create one with: git init',
    );
  }
  if (!isUtf8(answer.stdout)) throw oddPath(notUtf8);
  // Git prints each path as it is, so a line break in one shifts the lines after it.
  const isShifted = rest.some((line) => path.isAbsolute(line));
  if (isShifted) throw oddPath('a line break');
  const isWhole = top || answer.stderr.includes('must be run in a work tree');
  if (!gitDir || !commonDir || !objectDir || (hash !== 'sha1' && hash !== 'sha256') || !isWhole) {
    throw gitFailure(question, answer);
  }
  const root = top || gitDir;
  const indexFile = env.GIT_INDEX_FILE ? path.resolve(root, env.GIT_INDEX_FILE) : path.join(gitDir, 'index');
  return {
    top: root,
    hasWorktree: Boolean(top),
    gitDir,
    commonDir,
    objectDir,
    indexFile,
    hash,
    remoteTips: { all: rest.slice(0, rest.indexOf(hash)), ofOrigin: rest.slice(rest.indexOf(hash) + 1) },
  };
}

function oddPath(holds: string): Error {
  return usageError(
    `The path of this repository holds ${holds}.`,
    'Rename that folder, or move the repository.',
  );
}
