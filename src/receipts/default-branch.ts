import { terminated } from '../git/run.js';
import { toGateError, unavailableError } from '../platform/errors.js';
import { defaultBranchNames, type Listings } from './listings.js';
import { describeRemote, fetchById } from './remotes.js';
import { readTerms, type Terms } from './terms.js';

/**
 * The tip of a remote's default branch, and its terms if it has opted in. The remote itself is asked,
 * because a clone's `origin/HEAD` may be from before a key was removed.
 */
export async function defaultBranch(
  listings: Listings,
  remote: string,
): Promise<{ tip: string; terms?: Terms }> {
  const { git } = listings;
  const name = `the default branch of ${describeRemote(remote)}`;
  const failure = (error: unknown): never => {
    throw unavailableError(
      `A key counts only while ${name} lists it, and that could not be read: ${toGateError(error).message}`,
      'Check that this clone can fetch from there.',
    );
  };
  const listing = await listings.of(remote).catch(failure);
  const tip = defaultBranchNames.map((ref) => listing.get(ref)).find(Boolean);
  if (!tip) {
    throw unavailableError(
      `A key counts only while ${name} lists it, and there is no such branch.`,
      'In the repository on the server, run: git symbolic-ref HEAD refs/heads/BRANCH',
    );
  }
  if (!(await git.info(tip))) {
    const input = terminated([tip], '\n');
    await git.run([...fetchById, '--no-filter', '--', remote], { input }).catch(failure);
  }
  return { tip, terms: await readTerms(git, tip, name) };
}
