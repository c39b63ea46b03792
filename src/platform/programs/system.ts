import path from 'node:path';
import { withSlashes } from '../paths.js';
import { isWindows } from './environment.js';
import { findProgram } from './find-program.js';

export type Argv = [program: string, ...args: string[]];

/** What to start for git. Given the bare name, Windows would first look in the worktree, where a change could put one. */
export function gitProgram(env: NodeJS.ProcessEnv): string {
  if (!isWindows) return 'git';
  // Where there is none, starting it has to fail as for any missing program.
  return findProgram('git.exe', systemFolder(), env) ?? path.join(systemFolder(), 'no-git', 'git.exe');
}

/**
 * The arguments with which git runs a script in its own `sh`, at the top of the worktree. On Windows that is the
 * one sure way to a shell. The script does not see what git exports for an alias.
 */
export function throughGit(script: string): string[] {
  return ['-c', `alias.gate=!unset GIT_DIR GIT_PREFIX GIT_CONFIG_PARAMETERS; ${script}`, 'gate'];
}

export function shCommand(script: string, env: NodeJS.ProcessEnv): Argv {
  return isWindows ? [gitProgram(env), ...throughGit(script)] : ['/bin/sh', '-c', script];
}

/** Runs a file of `sh`, from the top of the worktree. */
export function shFile(file: string, args: string[], env: NodeJS.ProcessEnv): Argv {
  return isWindows ? [...shCommand('exec sh', env), withSlashes(file), ...args] : ['/bin/sh', file, ...args];
}

/** Runs a command in the PowerShell that comes with Windows. */
export function inPowerShell(command: string): Argv {
  const program = path.join(systemFolder(), 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  return [program, '-NoProfile', '-NonInteractive', '-Command', command];
}

/** Runs one of two commands, in the shell that this system has. */
export function inSystemShell({ sh, powershell }: { sh: string; powershell: string }): Argv {
  return isWindows ? inPowerShell(powershell) : ['/bin/sh', '-c', sh];
}

/** The PATH of a program that was not started from a shell. */
export function barePath(): string {
  return isWindows ? systemFolder() : '/usr/bin:/bin';
}

export function systemFolder(): string {
  return path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
}
