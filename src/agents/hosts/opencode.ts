import { resolveTyped } from '../../platform/paths.js';
import { agentsDialect } from '../../platform/shell.js';
import type { AgentEvent } from '../event.js';
import type { Host } from './host.js';
import { optionalText, origin, type Payload, patchedFiles, text } from './payload.js';

/** The other end is our own plugin (settings/opencode-plugin.ts), which takes a decision as it is. */
export const opencode: Host = { read, reply: (decision) => decision };

function read(payload: Payload): AgentEvent | undefined {
  const base = { agent: 'opencode' as const, ...origin(payload) };
  const input = payload.tool_input;
  if (payload.hook_event_name === 'SessionStart') return { ...base, kind: 'session-start' };
  if (payload.hook_event_name !== 'PreToolUse') return undefined;
  switch (text(payload, 'tool_name')) {
    case 'bash': {
      const cwd = resolveTyped(base.cwd, optionalText(input, 'workdir') ?? '');
      return { ...base, cwd, kind: 'shell', shell: agentsDialect, command: text(input, 'command') };
    }
    case 'write':
    case 'edit':
    case 'multiedit':
      return { ...base, kind: 'write', paths: [resolveTyped(base.cwd, text(input, 'filePath'))] };
    case 'patch':
    case 'apply_patch':
      return { ...base, kind: 'write', paths: patchedFiles(text(input, 'patchText'), base.cwd) };
    default:
      return undefined;
  }
}
