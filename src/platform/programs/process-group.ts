import { type ChildProcess, spawnSync } from 'node:child_process';
import path from 'node:path';
import { atExit } from './at-exit.js';
import { isWindows } from './environment.js';
import { systemFolder } from './system.js';

type Leader = Pick<ChildProcess, 'pid' | 'exitCode' | 'signalCode'>;

/** How to start a process so that it leads a group. On Windows, a detached one would open a console. */
export const asGroupLeader = { detached: !isWindows, windowsHide: true };

/**
 * Ties a detached process and its children to this process, since the terminal's Ctrl-C does not
 * reach them. Returns the function that ends them all.
 */
export function superviseGroup(leader: Leader): () => void {
  let hasEnded = false;
  const end = (): void => {
    release();
    if (!hasEnded) endGroup(leader);
    hasEnded = true;
  };
  const release = atExit(end);
  return end;
}

function endGroup(leader: Leader): void {
  const { pid } = leader;
  if (pid === undefined) return;
  // Once it has ended, its id may be another's.
  const isRunning = leader.exitCode === null && leader.signalCode === null;
  if (!isWindows) killGroup(pid, isRunning);
  else if (isRunning) killTree(pid);
}

function killGroup(leader: number, isRunning: boolean): void {
  // A child may have started a group of its own, as `timeout` does.
  const descendants = isRunning && send(leader, 'SIGSTOP') ? descendantsOf(leader) : [];
  for (const pid of [-leader, ...descendants]) send(pid, 'SIGKILL');
}

function killTree(leader: number): void {
  // By its full path, because Windows looks in the current folder first.
  const taskkill = path.join(systemFolder(), 'taskkill.exe');
  const { status } = spawnSync(taskkill, ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
  if (status !== 0) send(leader, 'SIGKILL');
}

function descendantsOf(ancestor: number): number[] {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
  const processes = [...(stdout ?? '').matchAll(/(\d+) +(\d+)/g)];
  const family = new Set([ancestor]);
  for (const member of family) {
    for (const [, pid, parent] of processes) if (Number(parent) === member) family.add(Number(pid));
  }
  return [...family];
}

/** False if the process is gone. */
function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
