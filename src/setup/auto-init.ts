import fs from 'node:fs';
import type { Place } from '../check/session.js';
import { policyFile } from '../gate/policy.js';
import { withGit } from '../git/open.js';
import { stateLayout } from '../state/layout.js';
import { isWired } from './wiring/wire.js';

/** Why an `init` that an install script started should do nothing here. */
export async function reasonToSkip({
  cwd = process.cwd(),
  env = process.env,
}: Place): Promise<string | undefined> {
  const { CI = '' } = env;
  if (!/^(|0|false)$/i.test(CI)) return 'this is CI';
  return withGit({ cwd, env }, {}, async (git) => {
    const { repo } = git;
    // An unpacked package may lie inside a repository that has nothing to do with it.
    if (!repo.hasWorktree || !(await git.info(`HEAD:${policyFile}`))) {
      return `this repository has not committed a ${policyFile}`;
    }
    const wasRemoved = fs.existsSync(stateLayout(repo.commonDir).baseline) && !isWired(repo.commonDir);
    return wasRemoved ? 'it was uninstalled from this clone' : undefined;
  }).catch(() => 'this is no repository that git can open');
}
