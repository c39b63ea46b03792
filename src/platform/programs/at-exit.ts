import os from 'node:os';

/** Is told the signal that ends this process, if one does. */
type Cleanup = (signal?: NodeJS.Signals) => void;

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'] as const;
const cleanups = new Set<Cleanup>();
let endedBy: NodeJS.Signals | undefined;

/** Runs `cleanup` when this process ends, by a signal too. Returns the function that calls that off. */
export function atExit(cleanup: Cleanup): () => void {
  if (cleanups.size === 0) listen('on');
  cleanups.add(cleanup);
  return () => {
    if (cleanups.delete(cleanup) && cleanups.size === 0) listen('off');
  };
}

/** Whether it comes from the keyboard, as Ctrl-C does, and not from a program that ran out of patience. */
export function isFromKeyboard(signal: NodeJS.Signals | undefined): boolean {
  return signal === 'SIGINT' || signal === 'SIGQUIT' || signal === 'SIGBREAK';
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', cleanUp);
  for (const signal of signals) process[method](signal, exitOnSignal);
}

function cleanUp(): void {
  for (const cleanup of cleanups) cleanup(endedBy);
}

function exitOnSignal(signal: NodeJS.Signals): void {
  endedBy = signal;
  process.exit(128 + os.constants.signals[signal]);
}
