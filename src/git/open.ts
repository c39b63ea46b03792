import { makeScratch } from '../platform/scratch.js';
import { Git, type GitOptions } from './git.js';
import { findRepository, type Repository } from './repository.js';
import type { GitPlace } from './run.js';
import { supportedGitVersion } from './version.js';

interface OpenOptions extends Pick<GitOptions, 'network'> {
  withRemoteTips?: boolean;
  alternateOf?: (repo: Repository) => GitOptions['alternate'];
}

/** Opens the repository at a place for the length of some work, and clears up after it. */
export async function withGit<Result>(
  place: GitPlace,
  { withRemoteTips, network, alternateOf }: OpenOptions,
  work: (git: Git) => Promise<Result>,
): Promise<Result> {
  // Side by side. If both fail, the repository's error is the one to tell.
  const [found, scratch] = await Promise.allSettled([
    findRepository(place, { withRemoteTips }),
    makeScratch(),
  ]);
  let git: Git | undefined;
  try {
    const repo = settled(found);
    git = new Git(repo, settled(scratch), { env: place.env, network, alternate: alternateOf?.(repo) });
    return await work(git);
  } catch (error) {
    // Asking for the version costs a process, so it waits until something has gone wrong.
    if (/\bgit [\w-]+ failed/.test(String(error))) await supportedGitVersion(place);
    throw error;
  } finally {
    git?.close();
    if (scratch.status === 'fulfilled') scratch.value.remove();
  }
}

function settled<Value>(result: PromiseSettledResult<Value>): Value {
  if (result.status === 'rejected') throw result.reason;
  return result.value;
}
