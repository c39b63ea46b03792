import { resolveTyped } from '../../platform/paths.js';
import { agentsDialect } from '../../platform/shell.js';
import type { AgentEvent, Decision } from '../event.js';
import type { Host } from './host.js';
import { field, optionalText, origin, type Payload, resultText, text } from './payload.js';

export const gemini: Host = { read, reply };

function read(payload: Payload): AgentEvent | undefined {
  const base = { agent: 'gemini' as const, ...origin(payload) };
  const event = payload.hook_event_name;
  const input = payload.tool_input;
  if (event === 'SessionStart') return { ...base, kind: 'session-start' };
  if (event !== 'BeforeTool' && event !== 'AfterTool') return undefined;

  if (payload.mcp_context) {
    const tool = `mcp__${text(payload.mcp_context, 'server_name')}__${text(payload.mcp_context, 'tool_name')}`;
    // Gemini gives a call no id. Its tool and input are what its start and its end have in common.
    const call = { tool, input, callId: JSON.stringify([tool, input]) };
    if (event === 'BeforeTool') return { ...base, kind: 'tool-start', ...call };
    const result = payload.tool_response;
    return {
      ...base,
      kind: 'tool-end',
      ...call,
      text: unfenced(result),
      failed: Boolean(field(result, 'error')),
    };
  }
  if (event === 'AfterTool') return undefined;
  switch (text(payload, 'tool_name')) {
    case 'run_shell_command': {
      const cwd = resolveTyped(base.cwd, optionalText(input, 'dir_path') ?? '');
      return { ...base, cwd, kind: 'shell', shell: agentsDialect, command: text(input, 'command') };
    }
    case 'write_file':
    case 'replace':
      return { ...base, kind: 'write', paths: [resolveTyped(base.cwd, text(input, 'file_path'))] };
    default:
      return undefined;
  }
}

/** Gemini puts tags around what a tool returned. */
function unfenced(result: unknown): string {
  return resultText(field(result, 'llmContent'))
    .replace(/^<\/?untrusted_context>$\n?/gm, '')
    .trimEnd();
}

function reply(decision: NonNullable<Decision>, payload: Payload): object {
  const hookEventName = payload.hook_event_name ?? 'BeforeTool';
  const words = 'deny' in decision ? decision.deny : decision.context;
  if (hookEventName !== 'BeforeTool') {
    return { hookSpecificOutput: { hookEventName, additionalContext: words } };
  }
  // Before a tool, only a denial reaches the model.
  return 'deny' in decision ? { decision: 'deny', reason: words } : { systemMessage: words };
}
