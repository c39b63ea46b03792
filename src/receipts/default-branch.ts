import type { Git } from '../git/git.js';
import { fields, terminated } from '../git/run.js';
import { toGateError, unavailableError } from '../platform/errors.js';
import { describeRemote, fetchById } from './remotes.js';
import { readTerms, type Terms } from './terms.js';

// A server that was made with one of these names and filled under the other has a HEAD that leads nowhere.
const candidates = ['HEAD', 'refs/heads/main', 'refs/heads/master'];

/**
 * The terms of a remote's default branch, if that has opted in. The remote itself is asked, because a
 * clone's `origin/HEAD` may be from before a key was removed.
 */
export async function defaultBranchTerms(git: Git, remote: string): Promise<Terms | undefined> {
  const name = `the default branch of ${describeRemote(remote)}`;
  const failure = (error: unknown): never => {
    throw unavailableError(
      `A key counts only while ${name} lists it, and that could not be read: ${toGateError(error).message}`,
      'Check that this clone can fetch from there.',
    );
  };
  const { stdout } = await git.run(['ls-remote', '--', remote, ...candidates]).catch(failure);
  const tips = new Map(fields(stdout, '\n').map((line) => line.split('\t').reverse() as [string, string]));
  const tip = candidates.map((ref) => tips.get(ref)).find(Boolean);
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
  return readTerms(git, tip, name);
}
