import fs from 'node:fs';
import path from 'node:path';
import type { AgentName } from '../../platform/agents.js';
import { resolveTyped } from '../../platform/paths.js';
import { launcherPath } from '../../setup/agent-settings/entry.js';
import { hookFiles } from '../../setup/agent-settings/files.js';
import { foldersOf } from '../shell/folders.js';
import type { Payload } from './payload.js';

/** The entry that was fired: an agent's own, or the one in the Claude Code plugin. */
export interface Entry {
  agent: AgentName;
  isPlugin: boolean;
}

/**
 * Who fired an entry. Copilot and Cursor also fire Claude Code's. The payload tells, where the
 * environment would not: an agent that another one started inherits its variables.
 */
export function callerOf({ agent }: Entry, payload: Payload): AgentName {
  if (agent !== 'claude') return agent;
  if ('cursor_version' in payload) return 'cursor';
  return 'timestamp' in payload && !('transcript_path' in payload) ? 'copilot' : 'claude';
}

/** Whether the caller has an entry of its own for the same event, which then gives the one answer. */
export function isAnsweredElsewhere(entry: Entry, caller: AgentName, env: NodeJS.ProcessEnv): boolean {
  if (caller === entry.agent && !entry.isPlugin) return false;
  // All three set this to the folder whose settings they load.
  const top = worktreeTop(resolveTyped('.', env.CLAUDE_PROJECT_DIR ?? ''));
  const files = [path.join(top, hookFiles[caller])];
  if (entry.isPlugin) files.push(path.join(top, hookFiles.claude));
  // In a linked worktree, Claude Code also loads the main one's local settings.
  const commonDir = caller === 'claude' && foldersOf(path.join(top, '.git'))?.commonDir;
  if (commonDir) files.push(path.join(commonDir, '..', hookFiles.claude));
  return files.some(holdsOurHooks);
}

function worktreeTop(folder: string): string {
  const parent = path.dirname(folder);
  return parent === folder || fs.existsSync(path.join(folder, '.git')) ? folder : worktreeTop(parent);
}

/** A file that cannot be read or parsed is one that the host does not load either. */
function holdsOurHooks(file: string): boolean {
  try {
    const { hooks, disableAllHooks } = JSON.parse(new TextDecoder().decode(fs.readFileSync(file)));
    return !disableAllHooks && JSON.stringify(hooks.PreToolUse ?? hooks.preToolUse).includes(launcherPath);
  } catch {
    return false;
  }
}
