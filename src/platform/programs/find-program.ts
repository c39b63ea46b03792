import fs from 'node:fs';
import path from 'node:path';

/** The executable that a shell in `cwd` would run for this name. */
export function findProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = name.includes('/') ? [''] : (env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.resolve(cwd, folder, name)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
