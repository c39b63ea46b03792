import fs from 'node:fs';
import path from 'node:path';
import type { CommitNode } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import type { Repository } from '../../git/repository.js';
import { type GateError, unavailableError } from '../../platform/errors.js';

export function shallowFile(repo: Repository): string {
  return path.join(repo.commonDir, 'shallow');
}

export function isShallow(repo: Repository): boolean {
  return fs.existsSync(shallowFile(repo));
}

/** Where history is cut off, a commit seems to have no parents, and a merge to have no common ancestor. */
export async function requireWholeRange(git: Git, commits: CommitNode[]): Promise<void> {
  if (!isShallow(git.repo)) return;
  for (const { parents } of commits) {
    if (parents.length === 0 || (parents.length > 1 && !(await areRelated(git, parents)))) {
      throw tooShallow('it lacks some of the history between the two ends of the range');
    }
  }
}

export async function areRelated(git: Git, commits: string[]): Promise<boolean> {
  return (await git.run(['merge-base', '--octopus', ...commits], { allow: [1] })).code === 0;
}

export function tooShallow(cause: string): GateError {
  return unavailableError(
    `This clone is too shallow: ${cause}.`,
    "Clone with all history (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab), or run:\n  git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'",
  );
}
