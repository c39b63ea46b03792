import { resolveTyped } from '../../platform/paths.js';
import { agentsDialect } from '../../platform/shell.js';
import type { AgentEvent, Decision } from '../event.js';
import type { Host } from './host.js';
import { field, optionalText, origin, type Payload, resultText, text } from './payload.js';

export const claude: Host = { read: (payload) => readClaudeStyle(payload, 'claude'), reply };

/** Codex took over this protocol, and differs only in how it edits files. */
export function readClaudeStyle(payload: Payload, agent: 'claude' | 'codex'): AgentEvent | undefined {
  const base = { agent, ...origin(payload) };
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { ...base, kind: 'session-start' };
    case 'PreToolUse':
      return beforeTool(payload, base);
    case 'PostToolUse':
    case 'PostToolUseFailure': {
      if (!text(payload, 'tool_name').startsWith('mcp__')) return undefined;
      const result = payload.tool_response;
      const failed = payload.hook_event_name === 'PostToolUseFailure' || field(result, 'isError') === true;
      return {
        ...base,
        kind: 'tool-end',
        ...mcpCall(payload),
        text: resultText(result ?? payload.error),
        failed,
      };
    }
    case 'SubagentStart':
      return { ...base, kind: 'subagent-start', ...subagent(payload) };
    case 'SubagentStop':
      return {
        ...base,
        kind: 'subagent-end',
        ...subagent(payload),
        text: optionalText(payload, 'last_assistant_message') ?? '',
        isRetry: payload.stop_hook_active === true,
      };
    default:
      return undefined;
  }
}

function beforeTool(
  payload: Payload,
  base: Pick<AgentEvent, 'agent' | 'cwd' | 'sessionId'>,
): AgentEvent | undefined {
  const tool = text(payload, 'tool_name');
  const input = payload.tool_input;
  switch (tool) {
    case 'Bash': {
      // Codex has that name for whatever shell it runs.
      const shell = base.agent === 'codex' ? agentsDialect : 'posix';
      return { ...base, kind: 'shell', shell, command: text(input, 'command') };
    }
    case 'PowerShell':
      return { ...base, kind: 'shell', shell: 'powershell', command: text(input, 'command') };
    case 'Monitor':
      // It can also watch something that is no command.
      return { ...base, kind: 'shell', shell: 'posix', command: optionalText(input, 'command') ?? '' };
    case 'Write':
    case 'Edit':
    case 'MultiEdit':
    case 'NotebookEdit':
      return {
        ...base,
        kind: 'write',
        paths: [resolveTyped(base.cwd, text(input, 'file_path', 'notebook_path'))],
      };
    case 'Skill':
      return { ...base, kind: 'skill', name: text(input, 'skill'), args: optionalText(input, 'args') ?? '' };
    default:
      return tool.startsWith('mcp__') ? { ...base, kind: 'tool-start', ...mcpCall(payload) } : undefined;
  }
}

function mcpCall(payload: Payload): { tool: string; callId: string; input: unknown } {
  return {
    tool: text(payload, 'tool_name'),
    callId: text(payload, 'tool_use_id'),
    input: payload.tool_input,
  };
}

function subagent(payload: Payload): { type: string; id: string } {
  return { type: text(payload, 'agent_type'), id: text(payload, 'agent_id') };
}

/** Codex voids a reply that has any further key. */
function reply(decision: NonNullable<Decision>, payload: Payload): object {
  const hookEventName = payload.hook_event_name ?? 'PreToolUse';
  const words = 'deny' in decision ? decision.deny : decision.context;
  if (hookEventName === 'SubagentStop') {
    // A subagent is sent back once at most.
    const goesOn = 'deny' in decision && payload.stop_hook_active !== true;
    return goesOn ? { decision: 'block', reason: words } : { systemMessage: words };
  }
  if ('deny' in decision && hookEventName === 'PreToolUse') {
    return {
      hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: words },
    };
  }
  return { hookSpecificOutput: { hookEventName, additionalContext: words } };
}
