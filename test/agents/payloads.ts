import type { AgentName } from '../../src/platform/agents.js';

// Each path holds "git" and "review-gate", as a checkout of this project would.
const transcript_path = '/home/me/.claude/projects/-home-me-git-review-gate/1.jsonl';

/** What a host sends before a tool call. */
export function beforeTool(agent: AgentName, cwd: string, tool_name: string, tool_input: unknown) {
  const call = { session_id: 's1', cwd, hook_event_name: 'PreToolUse', tool_name, tool_input };
  return {
    claude: { transcript_path, ...call, tool_use_id: 't1' },
    codex: { transcript_path, ...call, tool_use_id: 't1' },
    gemini: { transcript_path, ...call, hook_event_name: 'BeforeTool', timestamp: 'now' },
    copilot: { sessionId: 's1', timestamp: 1, cwd, toolName: tool_name, toolArgs: tool_input },
    opencode: call,
    cursor: {
      conversation_id: 's1',
      cursor_version: '2',
      workspace_roots: [cwd],
      cwd: '',
      hook_event_name: 'preToolUse',
      tool_name,
      tool_input,
    },
  }[agent];
}

export function shellCall(agent: AgentName, cwd: string, command: string) {
  const tool = { gemini: 'run_shell_command', copilot: 'bash', opencode: 'bash', cursor: 'Shell' }[agent];
  return beforeTool(agent, cwd, tool ?? 'Bash', { command, description: 'Before the git commit' });
}

export function writeCall(agent: AgentName, cwd: string, file: string, content = 'git commit .git/hooks') {
  const [tool, input] = {
    claude: ['Write', { file_path: file, content }],
    codex: ['apply_patch', { command: `*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch` }],
    gemini: ['write_file', { file_path: file, content }],
    copilot: ['create', { path: file, file_text: content }],
    opencode: ['write', { filePath: file, content }],
    cursor: ['Write', { file_path: file, content }],
  }[agent];
  return beforeTool(agent, cwd, tool, input);
}

export function sessionStart(agent: AgentName, cwd: string) {
  if (agent === 'copilot') return { sessionId: 's1', timestamp: 1, cwd, source: 'new' };
  const hook_event_name = agent === 'cursor' ? 'sessionStart' : 'SessionStart';
  return { session_id: 's1', transcript_path, cwd, hook_event_name };
}

/** The whole of a host's denial. */
export function denial(agent: AgentName, reason: unknown) {
  const decision = { permissionDecision: 'deny', permissionDecisionReason: reason };
  return {
    claude: { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } },
    codex: { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } },
    gemini: { decision: 'deny', reason },
    copilot: decision,
    opencode: { deny: reason },
    cursor: { permission: 'deny', user_message: reason, agent_message: reason },
  }[agent];
}
