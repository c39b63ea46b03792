import { unavailableError } from '../platform/errors.js';
import { askGit } from './git.js';
import type { Environment, TaskRepository } from './repository.js';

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
