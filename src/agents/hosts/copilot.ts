import { resolveTyped } from '../../platform/paths.js';
import type { AgentEvent, Decision } from '../event.js';
import type { Host } from './host.js';
import { optionalText, origin, type Payload, parsePayload, patchedFiles, text } from './payload.js';

export const copilot: Host = { read, reply };

/** Also reads what Copilot sends to Claude Code's hooks, which has Claude's names and its own arguments. */
function read(payload: Payload): AgentEvent | undefined {
  const base = { agent: 'copilot' as const, ...origin(payload) };
  // Its own payloads do not name their event.
  const tool = optionalText(payload, 'toolName', 'tool_name')?.toLowerCase();
  if (tool === undefined) return 'source' in payload ? { ...base, kind: 'session-start' } : undefined;
  if ('toolResult' in payload || (payload.hook_event_name ?? 'PreToolUse') !== 'PreToolUse') return undefined;

  const input = argumentsOf(payload.toolArgs ?? payload.tool_input);
  switch (tool) {
    case 'bash':
    case 'powershell':
      return {
        ...base,
        kind: 'shell',
        shell: tool === 'bash' ? 'posix' : tool,
        command: text(input, 'command'),
      };
    case 'create':
    case 'write':
    case 'edit':
    case 'apply_patch': {
      const patch = optionalText(input, 'patch', 'input');
      const paths = patch ? patchedFiles(patch, base.cwd) : [resolveTyped(base.cwd, text(input, 'path'))];
      return { ...base, kind: 'write', paths };
    }
    default:
      return undefined;
  }
}

/** Arguments may come as JSON text, and a patch comes bare. */
function argumentsOf(input: unknown): unknown {
  if (typeof input !== 'string') return input;
  return input.startsWith('{') ? parsePayload(input) : { patch: input };
}

function reply(decision: NonNullable<Decision>): object {
  return 'deny' in decision
    ? { permissionDecision: 'deny', permissionDecisionReason: decision.deny }
    : { additionalContext: decision.context };
}
