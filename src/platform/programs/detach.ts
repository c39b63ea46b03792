import { spawn } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { isWindows } from './environment.js';

const relay = `child_process.spawn(process.execPath, process.argv.slice(1), { detached: true, stdio: 'ignore', windowsHide: true }).unref()`;

/**
 * Starts a Node script that outlives this process. A go-between starts it and ends at once, so that it
 * is neither in our process group nor among our descendants: agents kill a command by either.
 */
export async function startDetached(script: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const node = process.execPath;
  const [file, words] = isWindows ? [node, ['-e', relay]] : ['/bin/sh', ['-c', '"$0" "$@" &', node]];
  const options = { cwd: os.tmpdir(), env, detached: true, stdio: 'ignore', windowsHide: true } as const;
  await once(spawn(file, [...words, script, ...args], options), 'exit');
}
