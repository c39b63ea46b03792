import path from 'node:path';
import { resolveTyped } from '../../platform/paths.js';
import { agentsDialect } from '../../platform/shell.js';
import type { AgentEvent, Decision } from '../event.js';
import { foldersAround, realPath } from '../shell/folders.js';
import type { Host } from './host.js';
import { optionalText, origin, type Payload, text } from './payload.js';

/** Written from Cursor's documentation, and not tried against it. */
export const cursor: Host = { read, reply };

function read(payload: Payload): AgentEvent | undefined {
  // Its `cwd` is often empty.
  const base = { agent: 'cursor' as const, ...origin({ ...payload, cwd: payload.cwd || ownRoot(payload) }) };
  const input = payload.tool_input;
  if (payload.hook_event_name === 'sessionStart') return { ...base, kind: 'session-start' };
  if (payload.hook_event_name !== 'preToolUse') return undefined;
  switch (text(payload, 'tool_name')) {
    case 'Shell': {
      const cwd = resolveTyped(base.cwd, optionalText(input, 'working_directory', 'cwd') ?? '');
      return { ...base, cwd, kind: 'shell', shell: agentsDialect, command: text(input, 'command') };
    }
    case 'Write':
    case 'Delete':
      return { ...base, kind: 'write', paths: [resolveTyped(base.cwd, text(input, 'file_path', 'path'))] };
    default:
      return undefined;
  }
}

/** Each root of a workspace has its own hooks, which start there. The launcher has gone up to the worktree's top. */
function ownRoot({ workspace_roots: listed }: Payload): string | undefined {
  const roots = (Array.isArray(listed) ? listed : []).map((root) => resolveTyped('.', String(root)));
  const isHere = (root: string): boolean =>
    path.relative(foldersAround(realPath(root))?.top ?? root, '.') === '';
  return roots.find(isHere) ?? roots[0];
}

function reply(decision: NonNullable<Decision>, payload: Payload): object | undefined {
  if (payload.hook_event_name === 'sessionStart') {
    return { additional_context: 'deny' in decision ? decision.deny : decision.context };
  }
  // Words before a tool need a `permission`, and the only other one is `allow`.
  if (!('deny' in decision)) return undefined;
  // Its CLI is reported to show the model the user's message alone.
  return { permission: 'deny', user_message: decision.deny, agent_message: decision.deny };
}
