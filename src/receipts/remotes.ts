import type { Git } from '../git/git.js';
import { usageError } from '../platform/errors.js';

/** `origin`, or else the only remote that there is. */
export async function defaultRemote(git: Git): Promise<string> {
  const names = await remoteNames(git);
  const [only, other] = names.includes('origin') ? ['origin'] : names;
  if (only && !other) return only;
  throw usageError(
    'There is no remote named origin.',
    'Say where the receipts are kept with --remote NAME or --remote URL. For this repository itself: --remote .',
  );
}

/**
 * The project's own remote: the one that the base is a branch of, or else `origin`. A place that only
 * holds receipts may be a fork, whose owner could point its default branch anywhere.
 */
export async function homeRemote(git: Git, baseName: string, lastResort?: string): Promise<string> {
  const question = ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', baseName];
  const [names, { stdout }] = await Promise.all([remoteNames(git), git.run(question)]);
  const owner = names.find((name) => stdout.toString().startsWith(`refs/remotes/${name}/`));
  return owner ?? (names.includes('origin') ? 'origin' : (lastResort ?? defaultRemote(git)));
}

export async function remoteNames(git: Git): Promise<string[]> {
  return (await git.run(['remote'])).stdout.toString().split('\n').filter(Boolean);
}

/** Fetches the ids on its input. It changes no ref, file or setting of the clone. */
export const fetchById = [
  ...['fetch', '--quiet', '--stdin', '--no-tags', '--no-prune', '--no-write-fetch-head'],
  ...['--no-recurse-submodules', '--no-auto-maintenance', '--no-write-commit-graph'],
];

/** A remote's name, or its URL without the password or token that it may hold. */
export function describeRemote(remote: string): string {
  return remote.replace(/^([a-z][a-z0-9+.-]*:\/\/)[^/]*@/i, '$1');
}
