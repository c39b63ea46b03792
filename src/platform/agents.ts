export const agentNames = ['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'] as const;

export type AgentName = (typeof agentNames)[number];

// An agent started by another inherits its markers too. Claude Code's is last, as others imitate it.
const markers = [
  ['codex', 'CODEX_THREAD_ID'],
  ['gemini', 'GEMINI_CLI'],
  ['copilot', 'COPILOT_CLI'],
  ['cursor', 'CURSOR_AGENT'],
  ['opencode', 'OPENCODE'],
  ['claude', 'CLAUDECODE'],
] as const;

/** The coding agent whose shell this process runs in, if any. */
export function callingAgent(env: NodeJS.ProcessEnv): AgentName | undefined {
  return markers.find(([, variable]) => env[variable])?.[0];
}
