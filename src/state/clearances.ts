import type { Cache } from './cache.js';

/** What a commit is, as far as the gate cares. */
export interface CommitShape {
  tree: string;
  parents: string[];
}

/*
 * Marks that the verdict leaves for the launchers, so that they need not start Node for an answer
 * that is known. hooks/pre-commit and hooks/reference-transaction read these names.
 */

/** The commit is covered. */
export function leaveClearance(cache: Cache, commit: CommitShape): void {
  cache.writeText(nameOf(commit, 'cleared'), '');
}

/** `pre-commit` lets the commit through, and `reference-transaction` would have nothing to add. */
export function leavePass(cache: Cache, commit: CommitShape): void {
  cache.writeText(nameOf(commit, 'passed'), '');
}

/** `pre-commit` could not tell whether this is an amend. If it is not, this is the answer. */
export function leaveRefusal(cache: Cache, commit: CommitShape, message: string): void {
  cache.writeText(nameOf(commit, 'refused'), message);
}

/**
 * Under this version of the config only the message decides, which `pre-commit` cannot see. It may
 * stand aside for as long as `wiring`, the file that makes the next hook run, is there.
 */
export function leaveToNextHook(
  cache: Cache,
  policyOid: string | undefined,
  wiring: string | undefined,
): void {
  const name = `next-hook/config-${policyOid ?? ''}`;
  if (wiring) cache.writeText(name, `${wiring}\n`);
  else cache.remove(name);
}

/** Whether `pre-commit` saw another tree in the same run of `git commit`, which dates its hooks alike. */
export function changedSincePreCommit(
  cache: Cache,
  { tree, parents }: CommitShape,
  env: NodeJS.ProcessEnv,
): boolean {
  const [, seen, seenParents, date] =
    /^(\w+)(\S*) (.+)\n$/.exec(cache.readText('last-pre-commit') ?? '') ?? [];
  const isSameRun = date === env.GIT_AUTHOR_DATE && seenParents === parents.map((oid) => `-${oid}`).join('');
  return isSameRun && seen !== tree;
}

function nameOf({ tree, parents }: CommitShape, ruling: string): string {
  return `${[tree, ...parents].join('-')}.${ruling}`;
}
