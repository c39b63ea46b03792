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
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // Nothing of the group is left.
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
