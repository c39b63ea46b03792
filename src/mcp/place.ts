import fs from 'node:fs';
import path from 'node:path';
import { findRepository, type Repository } from '../git/repository.js';
import type { GitPlace } from '../git/run.js';
import { usageError } from '../platform/errors.js';
import type { Caller } from './caller.js';

// Hosts start a server without the marker of their own shell, by which another vendor is chosen to review.
const vendorMarkers = { codex: 'CODEX_THREAD_ID', gemini: 'GEMINI_CLI', claude: 'CLAUDECODE' };

/** Where a call runs. The server is outside the agent's sandbox, so it keeps to the repository that it was started in. */
export async function placeFor(
  home: GitPlace,
  directory: string | undefined,
  caller: Caller,
): Promise<{ place: GitPlace; top: string }> {
  const env = agentEnvironment(home.env, caller);
  const served = await findRepository({ cwd: home.cwd, env });
  if (!directory) return { place: { cwd: home.cwd, env }, top: served.top };

  const named = path.resolve(home.cwd, directory);
  const repo = await findRepository({ cwd: named, env }).catch(() => undefined);
  if (repo && isWorktreeOf(served, repo)) {
    return { place: { cwd: fs.realpathSync(named), env }, top: repo.top };
  }
  throw usageError(
    `${named} is not a folder in ${served.top}, nor in another worktree of that repository.`,
    'Leave out `directory`, or start a server in the other repository.',
  );
}

/** Whoever calls is a model, even if the server has a terminal. With `AI_AGENT` set, no person's command runs. */
function agentEnvironment(env: NodeJS.ProcessEnv, { name }: Caller): NodeJS.ProcessEnv {
  const marker = Object.entries(vendorMarkers).find(([vendor]) => name.toLowerCase().includes(vendor))?.[1];
  return { ...(marker && { [marker]: '1' }), ...env, AI_AGENT: env.AI_AGENT || 'mcp' };
}

function isWorktreeOf({ commonDir }: Repository, { gitDir }: Repository): boolean {
  return gitDir === commonDir || path.dirname(gitDir) === path.join(commonDir, 'worktrees');
}
