import type { AgentEvent } from '../event.js';
import { claude, readClaudeStyle } from './claude.js';
import type { Host } from './host.js';
import { origin, type Payload, patchedFiles, text } from './payload.js';

export const codex: Host = { read, reply: claude.reply };

function read(payload: Payload): AgentEvent | undefined {
  if (payload.hook_event_name !== 'PreToolUse' || payload.tool_name !== 'apply_patch') {
    return readClaudeStyle(payload, 'codex');
  }
  const base = origin(payload);
  return {
    agent: 'codex',
    ...base,
    kind: 'write',
    paths: patchedFiles(text(payload.tool_input, 'command'), base.cwd),
  };
}
