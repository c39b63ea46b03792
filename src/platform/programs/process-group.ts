import { spawnSync } from 'node:child_process';
import os from 'node:os';

const interruptions = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const groups = new Set<number>();

/**
 * Ties a detached process and its children to this process, since the terminal's Ctrl-C does not
 * reach them. Returns the function that ends them all.
 */
export function superviseGroup(leader: number): () => void {
  if (groups.size === 0) listen('on');
  groups.add(leader);
  return () => endGroup(leader);
}

function endGroup(leader: number): void {
  if (!groups.delete(leader)) return;
  if (groups.size === 0) listen('off');
  // A child may have started a group of its own, as `timeout` does.
  const descendants = send(leader, 'SIGSTOP') ? descendantsOf(leader) : [];
  for (const pid of [-leader, ...descendants]) send(pid, 'SIGKILL');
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

function listen(method: 'on' | 'off'): void {
  process[method]('exit', endGroups);
  for (const signal of interruptions) process[method](signal, exitOnSignal);
}

function endGroups(): void {
  for (const leader of groups) endGroup(leader);
}

function exitOnSignal(signal: NodeJS.Signals): void {
  process.exit(128 + os.constants.signals[signal]);
}
