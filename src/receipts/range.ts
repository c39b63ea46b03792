import { resolveCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { toGateError, usageError } from '../platform/errors.js';
import { isShallow, tooShallow } from './verify/shallow.js';

export interface Range {
  base: string;
  head: string;
  /** The base as the user named it. */
  baseName: string;
}

/** Resolves `BASE..HEAD`. As in git, the right side defaults to HEAD. */
export async function resolveRange(git: Git, text: string): Promise<Range> {
  const [baseName, headName, extra] = text.split('..');
  if (!baseName || headName === undefined || headName.startsWith('.') || extra !== undefined) {
    throw usageError(
      `"${text}" is not a range.`,
      'Write BASE..HEAD, with two dots, as in: origin/main..HEAD',
    );
  }
  const resolve = (name: string): Promise<string> =>
    resolveCommit(git, name).catch((error: unknown) => {
      const isUnknown = toGateError(error).kind === 'usage';
      throw isUnknown && isShallow(git.repo) ? tooShallow(`it lacks ${name}`) : error;
    });
  return { base: await resolve(baseName), head: await resolve(headName || 'HEAD'), baseName };
}
