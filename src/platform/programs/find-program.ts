import path from 'node:path';
import which from 'which';
import { variable } from './environment.js';

/** The executable that a shell in `cwd` would run for this name. */
export function findProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const isPath = path.basename(name) !== name;
  const folders = isPath ? [''] : (variable(env, 'PATH') ?? '').split(path.delimiter).filter(Boolean);
  const options = { nothrow: true, pathExt: variable(env, 'PATHEXT') } as const;
  // Given a bare name, `which` would look in the current folder on Windows, where a change could put a program.
  for (const folder of folders) {
    const file = which.sync(path.resolve(cwd, folder.replace(/^"(.*)"$/, '$1'), name), options);
    if (file) return file;
  }
  return undefined;
}
