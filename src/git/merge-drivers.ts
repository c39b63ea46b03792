import fs from 'node:fs';
import path from 'node:path';
import type { Git } from './git.js';

const driverless = new WeakMap<Git, Promise<NodeJS.ProcessEnv | undefined>>();

/**
 * A merge driver is a program, and may write lines that neither side had. No setting takes one away again, so
 * where there are any, git merges from a git directory that has no settings, as it does for `verify`.
 */
export function withoutDrivers(git: Git): Promise<NodeJS.ProcessEnv | undefined> {
  const env =
    driverless.get(git) ??
    git
      .run(['config', '--get-regexp', String.raw`^merge\..*\.driver$`], { allow: [1] })
      .then(({ code }) => (code === 0 ? blankGitDir(git) : undefined));
  driverless.set(git, env);
  return env;
}

function blankGitDir({ repo, scratch }: Git): NodeJS.ProcessEnv {
  const gitDir = path.join(scratch.path, 'blank');
  fs.mkdirSync(path.join(gitDir, 'refs'), { recursive: true });
  fs.writeFileSync(path.join(gitDir, 'HEAD'), 'ref: refs/heads/none\n');
  const format = `[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${repo.hash}\n`;
  fs.writeFileSync(path.join(gitDir, 'config'), format);
  return {
    GIT_DIR: gitDir,
    GIT_COMMON_DIR: undefined,
    GIT_WORK_TREE: repo.top,
    GIT_SHALLOW_FILE: path.join(repo.commonDir, 'shallow'),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: undefined,
    GIT_CONFIG_PARAMETERS: undefined,
  };
}
