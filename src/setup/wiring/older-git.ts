import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { variable } from '../../platform/programs/environment.js';
import { findProgram } from '../../platform/programs/find-program.js';
import { readHookSettings } from '../../wiring/hook-settings.js';

/** A git further along PATH that ignores config hooks. Editors and scripts may well be using that one. */
export async function findOlderGit({ env, repo }: Session): Promise<string | undefined> {
  const folders = (variable(env, 'PATH') ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder));
  const programs = folders.flatMap((PATH) => findProgram('git', repo.top, { PATH }) ?? []);
  const distinct = new Map(programs.map((program) => [fs.realpathSync(program), program]));
  for (const program of [...distinct.values()].slice(1)) {
    const PATH = [path.dirname(program), ...folders].join(path.delimiter);
    // One that cannot run here commits nothing here.
    const settings = await readHookSettings({ cwd: repo.top, env: { ...env, PATH } }).catch(() => undefined);
    if (settings && !settings.hasConfigHooks) return program;
  }
  return undefined;
}
