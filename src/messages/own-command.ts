import fs from 'node:fs';
import path from 'node:path';
import { variable } from '../platform/programs/environment.js';
import { findProgram } from '../platform/programs/find-program.js';
import { usersShell } from '../platform/shell.js';
import type { StateLayout } from '../state/layout.js';

interface Caller {
  layout: StateLayout;
  env: NodeJS.ProcessEnv;
}

/** Calls a package that is installed. Without the flag, npx would fetch and run whatever has that name. */
export const npxCommand = 'npx --no-install review-gate';

/** How to call review-gate from the user's shell, in any folder. */
export function ownCommand({ layout, env }: Caller): string {
  const { program } = usersShell(env);
  const launcher = path.join(layout.bin, 'review-gate');
  return (
    commandOnPath(env) ??
    (fs.existsSync(launcher)
      ? program(path.join(layout.dist, 'cli.cjs'), launcher)
      : program(runningProgram()))
  );
}

/** How to replace the clone's own copy of the program, which cannot mend itself. */
export function reinstallCommand({ layout, env }: Caller): string {
  const program = packageProgram(layout);
  return `${commandOnPath(env) ?? (program ? usersShell(env).program(program) : npxCommand)} init`;
}

/** The path of the running command, unless that is the clone's own copy. */
export function packageProgram(layout: StateLayout): string | undefined {
  return import.meta.dirname === layout.dist ? undefined : runningProgram();
}

function commandOnPath(env: NodeJS.ProcessEnv): string | undefined {
  // npx and package scripts put these folders on PATH only for as long as they run.
  const lasting = (variable(env, 'PATH') ?? '')
    .split(path.delimiter)
    .filter((folder) => !folder.includes('node_modules'));
  return findProgram('review-gate', '/', { PATH: lasting.join(path.delimiter) }) && 'review-gate';
}

function runningProgram(): string {
  return path.join(import.meta.dirname, 'cli.cjs');
}
