import fs from 'node:fs';
import path from 'node:path';
import { printable } from '../platform/printable.js';
import { askGit } from './git.js';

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
