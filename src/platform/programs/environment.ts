import os from 'node:os';
import path from 'node:path';

export const isWindows = process.platform === 'win32';

// What `git rev-parse --local-env-vars` lists, less the variables that only carry settings.
const repositoryVariables = new Set([
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_CONFIG',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_INTERNAL_SUPER_PREFIX',
  'GIT_NAMESPACE',
  'GIT_NO_REPLACE_OBJECTS',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_QUARANTINE_PATH',
  'GIT_REPLACE_REF_BASE',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
]);

/** The user's environment, without what git or our launchers added to it. */
export function programEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // The launchers put the certificates aside, because loading them slows Node's start.
  const { REVIEW_GATE_CA_CERTS: certificates, ...rest } = env;
  return {
    ...(certificates ? { NODE_EXTRA_CA_CERTS: certificates } : {}),
    ...Object.fromEntries(Object.entries(rest).filter(([name]) => !repositoryVariables.has(name))),
  };
}

export function homeFolder(env: NodeJS.ProcessEnv): string {
  return env.HOME || os.homedir();
}

/** Where this program keeps what belongs to no repository. Unlike the temp folder, no other user can write above it. */
export function userCache(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.XDG_CACHE_HOME || path.join(homeFolder(env), '.cache'), 'review-gate');
}

/** On Windows `process.env` ignores case, but a copy of it does not, and there PATH is spelled `Path`. */
export function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  if (!isWindows || env[name] !== undefined) return env[name];
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}
