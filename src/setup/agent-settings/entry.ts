import type { AgentName } from '../../platform/agents.js';

/** What marks an entry in an agent's settings as ours. */
export const launcherPath = 'review-gate/bin/agent';

const silence = 'exec cat >/dev/null';

// It starts no git, which would double the cost of a tool call. Its one variable has a name that no
// environment holds, because Gemini expands those in its settings.
const findClone = [
  'until [ -e .git ] || [ . -ef .. ] || ! cd -P ..; do :; done',
  'gate_dir=.git',
  '[ -f .git ] && read -r _ gate_dir <.git',
  '[ -f "$gate_dir/commondir" ] && gate_dir=$gate_dir/../..',
].join('; ');

/**
 * The script in an agent's settings that starts the launcher. It must never change: Codex withdraws its
 * trust from an entry that does. Where `init` has not run, it reads the payload and says nothing.
 */
export function hookScript(agent: AgentName): string {
  return runInstalled(launcherPath, agent, silence);
}

/** For an entry that runs in any folder, such as one under /tmp: it starts only a launcher that the user owns. */
export function roamingHookScript(args: string): string {
  return runInstalled(launcherPath, args, silence, '-O');
}

/** Some hosts run a hook in the user's own shell, which may be fish. No script here holds a single quote. */
export function inPosixShell(script: string): string {
  return `sh -c '${script}'`;
}

/** Goes up to the top of the worktree, and there runs a program of the clone's own copy. */
export function runInstalled(program: string, args: string, otherwise: string, test = '-f'): string {
  const file = `"$gate_dir/${program}"`;
  return `${findClone}; [ ${test} ${file} ] || ${otherwise}; exec ${file} ${args}`;
}
