import { resolveCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { type GitPlace, runGit, terminated } from '../git/run.js';
import { toGateError, usageError } from '../platform/errors.js';
import { fetchById } from './remotes.js';
import { isShallow, tooShallow } from './verify/shallow.js';

export interface Range {
  base: string;
  head: string;
  /** The base as the user named it. */
  baseName: string;
}

/** Resolves `BASE..HEAD`. As in git, the right side defaults to HEAD. */
export async function resolveRange(git: Git, text: string): Promise<Range> {
  const [baseName, headName] = endsOf(text);
  const resolve = (name: string): Promise<string> =>
    resolveCommit(git, name).catch((error: unknown) => {
      const isUnknown = toGateError(error).kind === 'usage';
      throw isUnknown && isShallow(git.repo) ? tooShallow(`it lacks ${name}`) : error;
    });
  return { base: await resolve(baseName), head: await resolve(headName), baseName };
}

/**
 * Downloads into the `clone` the ends that are given as whole ids and that it lacks. A plain `git fetch`
 * would miss a commit that only a pull request's ref holds.
 */
export async function fetchEnds(git: Git, clone: GitPlace, text: string, remote: string): Promise<void> {
  const ids = endsOf(text).filter((name) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(name));
  const found = await Promise.all(ids.map((oid) => git.info(oid)));
  const missing = ids.filter((_, index) => !found[index]);
  if (missing.length === 0) return;
  await runGit([...fetchById, '--', remote], clone, { input: terminated(missing, '\n') });
}

function endsOf(text: string): [base: string, head: string] {
  const [baseName, headName, extra] = text.split('..');
  if (!baseName || headName === undefined || headName.startsWith('.') || extra !== undefined) {
    throw usageError(
      `"${text}" is not a range.`,
      'Write BASE..HEAD, with two dots, as in: origin/main..HEAD',
    );
  }
  return [baseName, headName || 'HEAD'];
}
