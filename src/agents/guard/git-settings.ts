import { runGit } from '../../git/run.js';
import { splitAt } from '../shell/options.js';
import type { Gate } from './gates.js';

export type Settings = [key: string, value: string][];

/** The settings whose keys match, in the order in which git reads them. */
export async function readSettings(gate: Gate, env: NodeJS.ProcessEnv, keys: string): Promise<Settings> {
  const place = { cwd: gate.top ?? gate.gitDir, env: { ...env, GIT_DIR: gate.gitDir } };
  const { stdout } = await runGit(['config', '-z', '--get-regexp', keys], place, { allow: [1] });
  const entries = stdout.toString().split('\0').filter(Boolean);
  return entries.map((entry) => splitAt(entry, '\n')).map(([key, value = 'true']) => [key, value]);
}
