import { throughGit } from '../../platform/programs/system.js';

/** What marks an entry in an agent's settings as ours. */
export const launcherPath = 'review-gate/bin/agent';

/** A script in an agent's settings: it goes up to the top of the worktree, and there runs a program of the clone's own copy. */
export interface Launch {
  program: string;
  args: string;
  /** What to do where `init` has not run. */
  otherwise: string;
  /** `-O` starts only a program that the user owns, for an entry that runs in any folder, such as one under /tmp. */
  test: '-f' | '-O';
}

// It starts no git, which would double the cost of a tool call. Its one variable has a name that no
// environment holds, because Gemini expands those in its settings.
const findGitDir = [
  'until [ -e .git ] || [ . -ef .. ] || ! cd -P ..; do :; done',
  'gate_dir=.git',
  '[ -f .git ] && read -r _ gate_dir <.git',
].join('; ');

/** Starts the launcher. Where `init` has not run, it reads the payload and says nothing. */
export function hookLaunch(args: string, test: Launch['test'] = '-f'): Launch {
  return { program: launcherPath, args, otherwise: 'exec cat >/dev/null', test };
}

/** It must never change: Codex withdraws its trust from an entry that does. It holds no single quote. */
export function inSh(launch: Launch): string {
  return `${findGitDir}; ${runFromGitDir(launch)}`;
}

/** Git's arguments. They hold no quotes, which PowerShell 5.1 drops, so splitting and globbing are turned off instead. */
export function asGitArguments(launch: Launch): string[] {
  return throughGit(`${findGitDir}; IFS=; set -f; ${runFromGitDir(launch).replaceAll('"', '')}`);
}

/** A command for `sh`, fish and PowerShell alike, at the cost of starting git. */
export function inAnyShell(launch: Launch): string {
  return `git ${quoted(asGitArguments(launch)).join(' ')}`;
}

/**
 * One command for both shells, which costs `sh` nothing. PowerShell ends the first string at its backslash, and
 * skips `<# … #>`. For `sh` the string goes on, and the comment starts at `#>`. Cursor pipes the payload into the
 * first command, which PowerShell's `set` keeps in the variable `\`.
 */
export function inBothShells(launch: Launch, first = { sh: '', powershell: '' }): string {
  const powershell = [
    `$gate_args = ${quoted(asGitArguments(launch)).join(', ')}`,
    `if (\${\\}) { \${\\} | git @gate_args } else { git @gate_args }`,
  ].join('; ');
  return `set "\\" <#"; ${first.sh}${inSh(launch)} #>; ${first.powershell}${powershell}`;
}

function runFromGitDir({ program, args, otherwise, test }: Launch): string {
  const file = `"$gate_dir/${program}"`;
  return `[ -f "$gate_dir/commondir" ] && gate_dir=$gate_dir/../..; [ ${test} ${file} ] || ${otherwise}; exec ${file} ${args}`;
}

function quoted(words: string[]): string[] {
  return words.map((word) => `'${word}'`);
}
