import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../platform/programs/find-program.js';
import { shellWord } from '../platform/words.js';
import type { StateLayout } from '../state/layout.js';

interface Caller {
  layout: StateLayout;
  env: NodeJS.ProcessEnv;
}

/** Calls a package that is installed. Without the flag, npx would fetch and run whatever has that name. */
export const npxCommand = 'npx --no-install review-gate';

/** How to call review-gate from the user's shell, in any folder. */
export function ownCommand({ layout, env }: Caller): string {
  const installed = path.join(layout.bin, 'review-gate');
  return commandOnPath(env) ?? shellWord(fs.existsSync(installed) ? installed : runningProgram());
}

/** How to replace the clone's own copy of the program, which cannot mend itself. */
export function reinstallCommand({ layout, env }: Caller): string {
  const program = packageProgram(layout);
  return `${commandOnPath(env) ?? (program ? shellWord(program) : npxCommand)} init`;
}

/** The path of the running command, unless that is the clone's own copy. */
export function packageProgram(layout: StateLayout): string | undefined {
  return import.meta.dirname === layout.dist ? undefined : runningProgram();
}

function commandOnPath(env: NodeJS.ProcessEnv): string | undefined {
  // npx and package scripts put these folders on PATH only for as long as they run.
  const lasting = (env.PATH ?? '').split(path.delimiter).filter((folder) => !folder.includes('node_modules'));
  return findProgram('review-gate', '/', { PATH: lasting.join(path.delimiter) }) && 'review-gate';
}

function runningProgram(): string {
  return path.join(import.meta.dirname, 'cli.cjs');
}
