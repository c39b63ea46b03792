import { runGit } from '../git/run.js';
import type { Environment, TaskRepository } from './repository.js';

/** Git's trimmed answer. Undefined when it has none, as before the first commit. */
export async function askGit(
  { top, gitDir }: TaskRepository,
  env: Environment,
  args: string[],
): Promise<string | undefined> {
  const { code, stdout } = await runGit(
    args,
    { cwd: top, env: { ...env, GIT_DIR: gitDir } },
    { allow: [1, 128] },
  );
  return code === 0 ? stdout.toString().trim() : undefined;
}
