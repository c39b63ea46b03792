import type { AgentName } from '../event.js';

/** What marks an entry in an agent's settings as ours. */
export const launcherPath = 'review-gate/bin/agent';

/**
 * The script in an agent's settings that starts the launcher. It must never change: Codex withdraws its
 * trust from an entry that does. Where `init` has not run, it reads the payload and says nothing.
 */
export function hookScript(agent: AgentName, ...args: string[]): string {
  return runInstalled(launcherPath, [agent, ...args], 'exec cat >/dev/null');
}

/** Some hosts run a hook in the user's own shell, which may be fish. No script here holds a single quote. */
export function inPosixShell(script: string): string {
  return `sh -c '${script}'`;
}

/**
 * Goes up to the top of the nearest gated worktree, and there runs a program of that clone's own copy.
 * It starts no git, which would double the cost of a tool call. Its one variable has a name that no
 * environment holds, because Gemini expands those in its settings.
 */
export function runInstalled(program: string, args: string[], otherwise: string): string {
  return [
    'until gate_dir=.git',
    '[ -f .git ] && read -r _ gate_dir <.git',
    '[ -f "$gate_dir/commondir" ] && gate_dir=$gate_dir/../..',
    `[ -f "$gate_dir/${program}" ]`,
    `do [ ! . -ef .. ] && cd -P .. 2>/dev/null || ${otherwise}`,
    'done',
    `exec "$gate_dir/${program}" ${args.join(' ')}`,
  ].join('; ');
}
