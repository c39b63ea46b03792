import fs from 'node:fs';
import path from 'node:path';
import { runGit } from '../git/run.js';
import { unavailableError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';

/** One worktree of a repository. The paths are absolute. */
export interface TaskRepository {
  top: string;
  gitDir: string;
  commonDir: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a task file calls the repository that it was written for. Worktrees share it. */
export function repositoryName(repository: TaskRepository): string {
  return printable(fs.realpathSync(repository.commonDir)).trim();
}

/** The branch being worked on. A rebase or a bisection detaches HEAD, but is no switch to other work. */
export async function workingBranch(
  repository: TaskRepository,
  environment: Environment,
): Promise<string | undefined> {
  const branch = await askGit(repository, environment, ['branch', '--show-current']);
  if (branch) return branch;
  const noted = ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START']
    .map((name) => path.join(repository.gitDir, name))
    .find((file) => fs.existsSync(file));
  if (noted === undefined) return undefined;
  const name = fs.readFileSync(noted, 'utf8').trim();
  return /^(detached HEAD|[0-9a-f]{40,})$/.test(name) ? undefined : name.replace(/^refs\/heads\//, '');
}

/** Git's trimmed answer. Undefined when it has none, as before the first commit. */
async function askGit(
  { top, gitDir }: TaskRepository,
  env: Environment,
  args: string[],
): Promise<string | undefined> {
  const { code, stdout } = await runGit(
    args,
    { cwd: top, env: { ...env, GIT_DIR: gitDir } },
    { allow: [1, 128] },
  );
  return code === 0 ? stdout.toString().trim() : undefined;
}

const readReflog = ['log', '--walk-reflogs', '--no-show-signature', '--fixed-strings', '--date=unix'];

/** The latest switch from a branch to another name. Visiting a commit by its id, as bisect does, is none. */
export async function lastDeparture(
  repository: TaskRepository,
  environment: Environment,
  branch: string,
): Promise<string | undefined> {
  const filter = `--grep-reflog=checkout: moving from ${branch} to `;
  const entries = await askGit(repository, environment, [
    ...readReflog,
    '--format=%H %gd %gs',
    filter,
    'HEAD',
    '--',
  ]);
  return entries?.split('\n').find((entry) => {
    const target = entry.split(' ').at(-1);
    return target && target !== branch && !/^[0-9a-f]{40,}$/.test(target);
  });
}

/** Stands in for the branch on a detached HEAD: it stays through commits and changes with each checkout. */
export async function detachedName(repository: TaskRepository, environment: Environment): Promise<string> {
  const ask = async (args: string[]): Promise<string> => {
    const answer = await askGit(repository, environment, args);
    if (answer !== undefined) return answer;
    throw unavailableError('Git could not say where HEAD was detached.', 'Check that `git reflog` works.');
  };
  const latest = (...filter: string[]): Promise<string> =>
    ask([...readReflog, '-1', '--format=%H %gd', ...filter, 'HEAD', '--']);

  const checkout = await latest('--grep-reflog=checkout: moving from ');
  if (checkout !== '') return `(detached at ${checkout})`;
  // With no reflog, a commit cannot be told from a checkout, so any move counts as other work.
  return (await latest()) === ''
    ? `(detached at ${await ask(['rev-parse', 'HEAD'])})`
    : '(detached from the start)';
}
